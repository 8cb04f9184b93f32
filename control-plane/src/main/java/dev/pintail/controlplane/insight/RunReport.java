package dev.pintail.controlplane.insight;

import dev.pintail.protocol.job.Finding;
import dev.pintail.protocol.job.JobDetail;
import dev.pintail.protocol.job.StageDetail;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.type.DataSize;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The answer to an {@code EXPLAIN ANALYZE}: the lines of an {@code EXPLAIN}, with what really happened. */
public final class RunReport {
    private RunReport() {}

    /** Takes a job whose stages had all finished by {@code now}. */
    public static String of(JobDetail job, Instant now) {
        JobTime time = new JobTime(job, now);
        List<String> lines = new ArrayList<>();
        for (StageDetail stage : job.stages()) {
            StageStatus status = stage.status();
            lines.add("Stage %d (%s, %s, %s): %s"
                    .formatted(
                            status.id(),
                            Words.count(status.tasks(), "task"),
                            Words.count(status.rows(), "row"),
                            Words.time(time.running(stage).length()),
                            status.description()));
            lines.add("    " + String.join(", ", measures(stage)));
        }
        lines.add("Total %s: planning %s, waiting to start tasks %s"
                .formatted(
                        Words.time(time.total()),
                        Words.time(time.planning().without(time.stalled()).length()),
                        Words.time(time.stalled().length())));
        for (Finding finding : Findings.addTo(job, now).findings()) {
            lines.add(finding.summary() + " " + finding.advice());
        }
        return String.join("\n", lines);
    }

    private static List<String> measures(StageDetail stage) {
        Metrics metrics = stage.status().metrics();
        List<String> measures = new ArrayList<>(List.of("task time " + Words.time(metrics.taskTime())));
        if (stage.skew() != null && stage.status().tasks() > 1) {
            measures.add("longest task " + Words.time(stage.skew().longestTime()));
        }
        measures.add("memory " + metrics.peakMemory() + " of " + stage.memoryGranted());
        if (metrics.shuffleBytes().exceeds(DataSize.ZERO)) {
            measures.add("shuffled " + metrics.shuffleBytes());
        }
        if (metrics.spilledBytes().exceeds(DataSize.ZERO)) {
            measures.add("spilled " + metrics.spilledBytes());
        }
        if (stage.retries() > 0) {
            measures.add("retries " + stage.retries());
        }
        return measures;
    }
}
