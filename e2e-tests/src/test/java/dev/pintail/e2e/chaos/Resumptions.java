package dev.pintail.e2e.chaos;

import dev.pintail.protocol.job.AttemptPage;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.JobPage;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.sdk.client.ServiceClient;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** How long after each blow to a leader its successor started an attempt for a job that had been under way. */
final class Resumptions {

    private static final int PAGE = 1000;

    private Resumptions() {}

    static String report(Replicas replicas, List<Saboteur.Blow> blows) throws IOException, InterruptedException {
        List<JobStatus> jobs = allJobs(replicas);
        Map<Saboteur.Fault, List<String>> delays = new EnumMap<>(Saboteur.Fault.class);
        for (int i = 0; i < blows.size(); i++) {
            Instant blow = blows.get(i).time();
            Instant next = i + 1 < blows.size() ? blows.get(i + 1).time() : Instant.MAX;
            List<Instant> starts = new ArrayList<>();
            for (JobStatus job : jobs) {
                if (job.submitted().isBefore(blow)
                        && job.ended() != null
                        && job.ended().isAfter(blow)) {
                    firstResumed(replicas, job, blow).filter(next::isAfter).ifPresent(starts::add);
                }
            }
            delays.computeIfAbsent(blows.get(i).fault(), _ -> new ArrayList<>())
                    .add(starts.stream()
                            .min(Comparator.naturalOrder())
                            .map(start -> String.format(
                                    Locale.ROOT,
                                    "%.1f",
                                    Duration.between(blow, start).toMillis() / 1000.0))
                            .orElse("none"));
        }
        return "Seconds until a successor started an attempt for a job under way: " + delays;
    }

    static List<JobStatus> allJobs(Replicas replicas) {
        ServiceClient client = replicas.client();
        JobPage page = client.list(PAGE, null);
        List<JobStatus> jobs = new ArrayList<>(page.jobs());
        while (page.next() != null) {
            page = client.list(PAGE, page.next());
            jobs.addAll(page.jobs());
        }
        return jobs;
    }

    private static Optional<Instant> firstResumed(Replicas replicas, JobStatus job, Instant blow)
            throws IOException, InterruptedException {
        List<AttemptStatus> attempts = replicas.get(
                        "/v1/jobs/" + job.id() + "/attempts?limit=" + PAGE, AttemptPage.class)
                .attempts();
        int takeoversBefore = attempts.stream()
                .filter(attempt -> attempt.started().isBefore(blow))
                .mapToInt(Resumptions::takeovers)
                .max()
                .orElse(0);
        return attempts.stream()
                .filter(attempt -> takeovers(attempt) > takeoversBefore)
                .map(AttemptStatus::started)
                .min(Comparator.naturalOrder());
    }

    private static int takeovers(AttemptStatus attempt) {
        return attempt.id().attempt() / AttemptId.PER_LEADER;
    }
}
