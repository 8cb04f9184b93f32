package dev.pintail.scheduler;

import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.type.DataSize;

/** Divides an executor's cores and kernel memory among tasks. */
final class GrantPolicy {
    /** With less, the kernel has no room to spill from; it is better to leave cores unused. */
    private static final DataSize SMALLEST_SHARE = DataSize.ofMebibytes(120);

    private GrantPolicy() {}

    static Grant whole(ExecutorSize size) {
        return new Grant(size.cores(), MemoryLayout.of(size.memory()).kernel());
    }

    /** As many of the cores as the executor has, and memory in proportion. */
    static Grant forCores(int wanted, ExecutorSize size) {
        long kernel = whole(size).memory().bytes();
        int shares = Math.clamp(kernel / SMALLEST_SHARE.bytes(), 1, size.cores());
        int cores = Math.clamp(wanted, 1, shares);
        return new Grant(cores, new DataSize(kernel * cores / shares));
    }
}
