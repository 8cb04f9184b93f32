package dev.pintail.controlplane.cluster;

import dev.pintail.protocol.task.ToExecutor;
import java.util.List;

/** The way to one executor. Neither method waits. */
interface ExecutorStream {
    /** Sends orders together. */
    void send(List<ToExecutor> orders);

    void close();
}
