package dev.pintail.protocol.task;

/** One try at one task. A job id is made of letters, digits and hyphens. */
public record AttemptId(String job, int stage, int task, int attempt) {
    @Override
    public String toString() {
        return job + "." + stage + "." + task + "." + attempt;
    }
}
