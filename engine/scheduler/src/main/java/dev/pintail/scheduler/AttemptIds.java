package dev.pintail.scheduler;

import dev.pintail.protocol.task.AttemptId;

/** Numbers a job's attempts. An earlier scheduler's may still be running, and must never write under the same name. */
record AttemptIds(String job, int resumptions) {
    AttemptId of(int stage, int task, int triesSoFar) {
        return new AttemptId(job, stage, task, resumptions * AttemptId.PER_LEADER + triesSoFar);
    }
}
