package dev.pintail.scheduler;

import dev.pintail.protocol.task.ExecutorSize;

/** What sets executors apart. One never serves a second tenant. */
record Kind(String tenant, ExecutorSize size) {
    boolean hasTenantOf(Kind other) {
        return tenant.equals(other.tenant);
    }
}
