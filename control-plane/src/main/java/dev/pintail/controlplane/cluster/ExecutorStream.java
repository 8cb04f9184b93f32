package dev.pintail.controlplane.cluster;
import java.util.List;

import dev.pintail.protocol.task.ToExecutor;

/** The way to one executor. Neither method waits. */
interface ExecutorStream {
    /** Sends orders together. */
void send(List<ToExecutor> orders);

    void close();
}
