package dev.pintail.scheduler;

import dev.pintail.protocol.type.DataSize;

/** The cores and the kernel memory that are set aside for an attempt. */
record Grant(int cores, DataSize memory) {}
