package dev.pintail.protocol.task;

import dev.pintail.protocol.type.DataSize;

/** What one executor may use. The memory is a limit on the whole process. */
public record ExecutorSize(int cores, DataSize memory) {}
