package dev.pintail.controlplane.cluster;

import dev.pintail.protocol.task.ToExecutor;

/** The way to one executor. Neither method waits. */
interface ExecutorStream {
    void send(ToExecutor message);

    void close();
}
