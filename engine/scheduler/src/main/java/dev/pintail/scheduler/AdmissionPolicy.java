package dev.pintail.scheduler;

import java.util.ArrayList;
import java.util.List;

/**
 * Decides which jobs have the pool. Every allocation takes the whole of it, so only jobs with the same allocation run
 * together. Once a job waits, later ones queue behind it, which bounds its wait.
 */
final class AdmissionPolicy {
    private final List<Job> admitted = new ArrayList<>();
    private final List<Job> waiting = new ArrayList<>();

    /** The jobs that have the pool now, oldest first. */
    List<Job> admitted() {
        return List.copyOf(admitted);
    }

    void add(Job job) {
        waiting.add(job);
        admit();
    }

    void remove(Job job) {
        admitted.remove(job);
        waiting.remove(job);
        admit();
    }

    private void admit() {
        while (!waiting.isEmpty() && fits(waiting.getFirst())) {
            admitted.add(waiting.removeFirst());
        }
    }

    private boolean fits(Job job) {
        return admitted.isEmpty() || admitted.getFirst().allocation().equals(job.allocation());
    }
}
