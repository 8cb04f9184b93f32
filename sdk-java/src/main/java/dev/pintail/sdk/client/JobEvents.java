package dev.pintail.sdk.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobStatus;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A job's statuses, read from server-sent events. A stream that breaks off is opened again, and starts from the present. */
final class JobEvents implements AutoCloseable {
    /** The service says something every 10 seconds, so this long a silence means that the connection was dropped. */
    private static final Duration SILENCE = Duration.ofSeconds(25);

    private static final String DATA = "data:";

    private final Transport transport;
    private final String path;
    private final Reconnection reconnection;
    private @Nullable BufferedReader lines;

    JobEvents(Transport transport, String path) {
        this.transport = transport;
        this.path = path;
        this.reconnection = transport.reconnection();
    }

    /** Waits for the next status, which after a break may be the same as the one before. */
    JobStatus next() {
        while (true) {
            try {
                if (lines == null) {
                    lines = open();
                }
                JobStatus status = transport.parse(readEvent(lines), JobStatus.class);
                reconnection.progressed();
                return status;
            } catch (PintailException e) {
                close();
                reconnection.after(e);
            }
        }
    }

    @Override
    public void close() {
        Transport.discard(lines);
        lines = null;
    }

    private BufferedReader open() {
        return new BufferedReader(new InputStreamReader(transport.open(path, SILENCE), UTF_8));
    }

    private String readEvent(BufferedReader stream) {
        try {
            StringBuilder data = new StringBuilder();
            for (String line = stream.readLine(); line != null; line = stream.readLine()) {
                if (line.startsWith(DATA)) {
                    data.append(line, DATA.length(), line.length()).append('\n');
                } else if (line.isEmpty() && !data.isEmpty()) {
                    return data.toString();
                }
            }
            throw new EOFException("the job had not ended");
        } catch (IOException e) {
            throw transport.lost(e);
        }
    }
}
