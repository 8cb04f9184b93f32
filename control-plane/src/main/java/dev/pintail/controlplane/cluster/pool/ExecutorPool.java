package dev.pintail.controlplane.cluster.pool;

import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.task.ExecutorSize;
import java.util.concurrent.CompletionStage;

/** A place to run executors. It decides nothing: the scheduler says what to start and stop. It is thread-safe. */
public interface ExecutorPool extends AutoCloseable {
    /** The cores and memory that its executors may use between them. */
    ExecutorSize capacity();

    /**
     * Starts an executor, which then dials the service. This does not wait for it.
     *
     * @return why it ended or could not be started, known once it can write nothing more and its memory is free. The
     *     code is {@code CANCELLED} if the user interrupted it. It never completes exceptionally
     */
    CompletionStage<Failure> start(String executor, ExecutorSize size);

    /** Ends an executor at once, without waiting. Does nothing if it has ended. */
    void stop(String executor);

    /** Ends every executor and waits until they are gone. None may be started afterwards. */
    @Override
    void close();
}
