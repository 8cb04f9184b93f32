package dev.pintail.protocol.task;

/** One try at one task. A job id is made of letters, digits and hyphens. */
public record AttemptId(String job, int stage, int task, int attempt) {
    /** Each leader of a job numbers attempts from the next multiple of this, which is far more than a task can have. */
    public static final int PER_LEADER = 1000;

    /** How many tries at the task its leader had made before it. */
    public int retry() {
        return attempt % PER_LEADER;
    }

    @Override
    public String toString() {
        return job + "." + stage + "." + task + "." + attempt;
    }
}
