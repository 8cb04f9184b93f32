package dev.pintail.controlplane.job;

import dev.pintail.controlplane.store.LogEntry;
import dev.pintail.controlplane.text.Excerpts;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * A running job's log. Of what its code prints, it keeps the first lines and the last, since those say what was set
 * going and how it ended. Not thread-safe.
 */
final class JobLog {
    /** In characters, as are the other sizes. */
    private static final int HEAD = 256 << 10;

    private static final int TAIL = 768 << 10;
    private static final int LONGEST_LINE = 16 << 10;

    /** What a line costs beside its text, so that empty lines are bounded too. */
    private static final int LINE_OVERHEAD = 64;

    private static final int MOST_RECURRING = 1000;

    private final List<LogEntry> head = new ArrayList<>();
    private final Deque<LogEntry> tail = new ArrayDeque<>();
    private long printedSize;
    private long tailSize;
    private long linesAdded;
    private long linesDropped;
    private long recurring;
    private Instant lastDropped = Instant.EPOCH;

    /** Adds something that the service says, which is never dropped. */
    void add(LogEntry event) {
        linesAdded++;
        (printedSize > HEAD ? tail : head).add(event);
    }

    /** Adds something that the service may say as often as once a task, and so stops saying after a time. */
    void addRecurring(LogEntry event) {
        recurring++;
        if (recurring <= MOST_RECURRING) {
            add(event);
        } else if (recurring == MOST_RECURRING + 1) {
            add(new LogEntry(event.time(), "Later waits and starts of executors are left out of the log"));
        }
    }

    void addPrinted(Instant time, String source, String text) {
        (text.isEmpty() ? Stream.of(text) : text.lines())
                .forEach(line -> addLine(new LogEntry(time, source, Excerpts.head(line, LONGEST_LINE))));
    }

    /** Adds an entry of the job's saved log. */
    void restore(LogEntry entry) {
        if (entry.source() == null) {
            add(entry);
        } else {
            addLine(entry);
        }
    }

    long linesAdded() {
        return linesAdded;
    }

    List<LogEntry> entries() {
        List<LogEntry> entries = new ArrayList<>(head);
        if (linesDropped > 0) {
            entries.add(new LogEntry(
                    lastDropped, "The log is full, so " + linesDropped + " printed lines are left out here"));
        }
        entries.addAll(tail);
        return List.copyOf(entries);
    }

    private void addLine(LogEntry line) {

        printedSize += size(line);
        add(line);
        tailSize += printedSize > HEAD ? size(line) : 0;
        while (tailSize > TAIL) {
            LogEntry oldest = tail.removeFirst();
            lastDropped = oldest.time();
            if (oldest.source() == null) {
                head.add(oldest);
            } else {
                tailSize -= size(oldest);
                linesDropped++;
            }
        }
    }

    private static int size(LogEntry line) {
        return LINE_OVERHEAD + line.message().length();
    }
}
