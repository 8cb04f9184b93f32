package dev.pintail.controlplane.cluster.pool;

/** A program that a pool has started. */
public interface RunningProgram extends AutoCloseable {
    /**
     * Waits until it has ended and its output has been passed on.
     *
     * @throws PintailException unless it exited with status 0
     */
    void await() throws InterruptedException;

    /** Ends it at once if it still runs, and waits until it has gone. An interrupt does not cut the wait short. */
    @Override
    void close();
}
