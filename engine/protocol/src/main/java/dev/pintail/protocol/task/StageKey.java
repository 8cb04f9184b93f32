package dev.pintail.protocol.task;

/** Names a stage among those of all jobs. */
record StageKey(String job, int stage) {}
