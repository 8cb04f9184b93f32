package dev.pintail.controlplane.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.controlplane.store.LogEntry;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

class JobLogTest {
    private final JobLog log = new JobLog();

    @Test
    void keepsTheFirstAndLastLinesAndEveryEventInOrder() {
        int lines = 100_000;
        for (int line = 0; line < lines; line++) {
            log.addPrinted(Instant.ofEpochSecond(line), "task", line + "\n");
            if (line % 1000 == 500) {
                log.add(new LogEntry(Instant.ofEpochSecond(line), "Event"));
            }
        }

        List<LogEntry> entries = log.entries();
        long kept = entries.stream().filter(entry -> entry.source() != null).count();
        assertThat(kept).isBetween(10_000L, 20_000L);
        assertThat(entries).isSortedAccordingTo(Comparator.comparing(LogEntry::time));
        assertThat(entries)
                .map(LogEntry::message)
                .startsWith("0", "1")
                .endsWith("99999")
                .contains("The log is full, so " + (lines - kept) + " printed lines are left out here");
        assertThat(entries).filteredOn(entry -> entry.message().equals("Event")).hasSize(100);
    }

    @Test
    void splitsTextIntoLinesAndShortensOneThatWouldFillTheLog() {
        log.addPrinted(Instant.EPOCH, "task", "a\r\n\nb\n");
        log.addPrinted(Instant.EPOCH, "task", "x".repeat(2_000_000));

        assertThat(log.entries()).map(LogEntry::message).containsExactly("a", "", "b", "x".repeat(16_384) + "...");
    }

    @Test
    void stopsNotingWaitsButNotOtherEvents() {
        JobLog waits = new JobLog();
        for (int task = 0; task < 5000; task++) {
            waits.addRecurring(new LogEntry(Instant.EPOCH, "Queued"));
        }
        waits.add(new LogEntry(Instant.EPOCH, "Committing"));

        assertThat(waits.entries())
                .hasSize(1002)
                .extracting(LogEntry::message)
                .endsWith("Later waits and starts of executors are left out of the log", "Committing");
    }
}
