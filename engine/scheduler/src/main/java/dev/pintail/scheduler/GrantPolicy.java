package dev.pintail.scheduler;

import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.type.DataSize;

/** Divides an executor's cores and kernel memory among tasks. */
final class GrantPolicy {

    private GrantPolicy() {}

    static Grant whole(ExecutorSize size) {
        return new Grant(size.cores(), MemoryLayout.of(size.memory()).kernel());
    }

    /** As many of the cores as the executor has, and memory in proportion. */
    static Grant forCores(int wanted, ExecutorSize size) {
        long kernel = whole(size).memory().bytes();
        // It is better to leave cores unused than to give them too little.
        int shares = Math.clamp(kernel / MemoryLayout.SMALLEST_KERNEL.bytes(), 1, size.cores());
        int cores = Math.clamp(wanted, 1, shares);
        return new Grant(cores, new DataSize(kernel * cores / shares));
    }
}
