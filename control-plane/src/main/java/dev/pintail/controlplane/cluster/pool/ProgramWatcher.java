package dev.pintail.controlplane.cluster.pool;

/** Hears from a pool how a program gets on. It may be called from any thread, by one at a time. */
public interface ProgramWatcher {
    /** Why it has not started yet. */
    void delayed(String reason);

    /** Comes before any output. */
    void starting();

    /** A line from either stream. */
    void printed(String line);
}
