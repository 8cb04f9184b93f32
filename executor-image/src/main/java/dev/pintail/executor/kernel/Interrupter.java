package dev.pintail.executor.kernel;

import dev.pintail.protocol.error.PintailException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Stops a kernel from another thread. The driver can interrupt a statement only while it executes, and forgets an
 * interrupt that comes just before; once rows are streaming, only closing the connection stops them.
 */
final class Interrupter {
    private static final Duration RETRY = Duration.ofMillis(5);

    private final Connection connection;
    private @Nullable Statement executing;
    private boolean streaming;
    private volatile boolean cancelled;

    Interrupter(Connection connection) {
        this.connection = connection;
    }

    /** Returns at once; the kernel stops soon after. */
    void cancel() {
        cancelled = true;
        Thread.ofPlatform().name("kernel-interrupter").daemon().start(this::stop);
    }

    boolean isCancelled() {
        return cancelled;
    }

    void throwIfCancelled() {
        if (cancelled) {
            throw new PintailException(KernelErrors.CANCELLED);
        }
    }

    synchronized void executing(Statement statement) {
        throwIfCancelled();
        executing = statement;
    }

    synchronized void streaming() {
        executing = null;
        streaming = true;
    }

    synchronized void idle() {
        executing = null;
        streaming = false;
    }

    private synchronized void stop() {
        try {
            while (executing != null) {
                interrupt(executing);
                wait(RETRY.toMillis());
            }
            if (streaming) {
                connection.close();
            }
        } catch (SQLException | InterruptedException e) {
            throw new IllegalStateException("The kernel could not be interrupted", e);
        }
    }

    private static void interrupt(Statement statement) throws SQLException {
        try {
            statement.cancel();
        } catch (SQLException e) {
            // A statement that fails closes itself, and can do so at any moment.
            if (!statement.isClosed()) {
                throw e;
            }
        }
    }
}
