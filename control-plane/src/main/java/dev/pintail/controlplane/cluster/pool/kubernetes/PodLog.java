package dev.pintail.controlplane.cluster.pool.kubernetes;

import com.google.common.collect.Comparators;
import dev.pintail.controlplane.cluster.pool.OutputLines;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Passes on each line that a pod prints once, though the connection to its log may break. */
final class PodLog {
    private static final Duration PAUSE = Duration.ofMillis(200);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(2);
    private static final int LONGEST_TIME = 64;

    private final PodApi api;
    private final String pod;
    private final Consumer<String> output;
    private Instant latest = Instant.EPOCH;

    PodLog(PodApi api, String pod, Consumer<String> output) {
        this.api = api;
        this.pod = pod;
        this.output = output;
    }

    /** Returns when a reading that began after the pod was over has ended, or when the thread is interrupted. */
    void follow(BooleanSupplier isOver) {
        try {
            while (true) {
                boolean last = isOver.getAsBoolean();
                Optional<String> failure = read();
                if (last) {
                    failure.ifPresent(reason -> output.accept("The rest of the output cannot be read: " + reason));
                    return;
                }
                Thread.sleep(failure.isPresent() ? PAUSE_AFTER_FAILURE : PAUSE);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Optional<String> read() throws InterruptedException {
        // The two streams of a container are stamped apart, so only lines of an earlier reading are judged by time.
        Instant passed = latest;
        try (Reader log = new BufferedReader(new InputStreamReader(api.log(pod, passed), StandardCharsets.UTF_8))) {
            for (String stamp = readStamp(log); !stamp.isEmpty(); stamp = readStamp(log)) {
                Instant time = Instant.parse(stamp);
                latest = Comparators.max(latest, time);
                OutputLines.passNext(log, time.isAfter(passed) ? output : _ -> {});
            }
            return Optional.empty();
        } catch (IOException | DateTimeParseException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    private static String readStamp(Reader log) throws IOException {
        StringBuilder stamp = new StringBuilder();
        for (int next = log.read(); next >= 0 && next != ' ' && stamp.length() < LONGEST_TIME; next = log.read()) {
            stamp.append((char) next);
        }
        return stamp.toString();
    }
}
