package dev.pintail.controlplane.cluster.pool;

import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.task.ExecutorSize;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/**
 * A place to run executors and users' programs. It decides nothing: it is told what to start and stop. It is
 * thread-safe.
 */
public interface ExecutorPool extends AutoCloseable {

    /**
     * Tells the pool that this service now leads, before it starts anything. What leaders of earlier terms have left is
     * removed, though not before its executors have handed over their shuffles. This does not wait for that.
     */
    default void lead(long term) {}

    /**
     * Starts an executor, which then dials the service. This does not wait for it.
     *
     * @param delayed told, from any thread, why it has not started yet
     * @return why it ended or could not be started, known once it can write nothing more and its memory is free. The
     *     code is {@code CANCELLED} if the user interrupted it, and {@code OUT_OF_MEMORY} if it used up its heap or its
     *     memory. It never completes exceptionally
     */
    CompletionStage<Failure> start(String executor, Tenant tenant, ExecutorSize size, Consumer<String> delayed);

    /** Ends an executor at once, without waiting. Does nothing if it has ended. */
    void stop(String executor);

    /**
     * Starts a program, outside the executors' capacity. It ends when the service does, however that happens.
     *
     * @throws PintailException if it cannot be started
     */
    RunningProgram start(ProgramLaunch launch, ProgramWatcher watcher);

    /** Ends every executor and program, and waits until they are gone. None may be started afterwards. */
    @Override
    void close();
}
