package dev.pintail.scheduler;

import dev.pintail.protocol.task.AttemptId;

/** A try at a task, from when it is sent until its executor reports on it or exits. */
record Attempt(AttemptId id, RunningStage stage, Executor executor, Grant grant) {}
