package dev.pintail.controlplane.insight;

import dev.pintail.protocol.job.Finding;
import dev.pintail.protocol.job.Finding.Cause;
import dev.pintail.protocol.job.JobDetail;
import dev.pintail.protocol.job.Phase;
import dev.pintail.protocol.job.StageDetail;
import dev.pintail.protocol.stage.TableInput;
import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Says what made a job slow, from its own numbers. Trouble that cost little of its time is not worth a word. */
public final class Findings {
    /** Less than this is lost among the starts of processes and the warming of code. */
    private static final Duration LEAST_TIME = Duration.ofSeconds(3);

    private static final int SHARES_OF_JOB = 5;

    /** A file this small costs more to find and open than to read. */
    private static final DataSize SMALL_FILE = DataSize.ofMebibytes(1);

    /** The most that finding and opening a file is blamed for, so that slow code over a few files is not put down to them. */
    private static final Duration TIME_PER_FILE = Duration.ofMillis(10);

    private final JobTime time;

    private Findings(JobTime time) {
        this.time = time;
    }

    /** The job with its findings, the costliest first. If it is running, they are of its time up to {@code now}. */
    public static JobDetail addTo(JobDetail job, Instant now) {
        JobTime time = new JobTime(job, Objects.requireNonNullElse(job.status().ended(), now));
        return new JobDetail(
                job.status(), job.sql(), job.phases(), job.stages(), job.executors(), new Findings(time).all());
    }

    private List<Finding> all() {
        List<Finding> found = new ArrayList<>();
        smallFiles().filter(this::matters).or(this::planning).ifPresent(found::add);
        found.addAll(waits());
        for (StageDetail stage : time.job().stages()) {
            StageFindings own = new StageFindings(stage, time);
            own.troubles().filter(this::matters).forEach(found::add);
            if (found.stream()
                    .noneMatch(finding ->
                            Objects.equals(finding.stage(), stage.status().id()))) {
                own.weight().ifPresent(found::add);
            }
        }
        return found.stream()
                .filter(this::matters)
                .sorted(Comparator.comparing(Finding::time).reversed())
                .toList();
    }

    private boolean matters(Finding finding) {
        return finding.time().compareTo(LEAST_TIME) >= 0
                && finding.time().compareTo(time.total().dividedBy(SHARES_OF_JOB)) >= 0;
    }

    private Optional<Finding> smallFiles() {
        return time.job().stages().stream()
                .flatMap(stage -> stage.tables().stream()
                        .filter(table -> SMALL_FILE.exceeds(table.medianFile()))
                        .map(table -> smallFiles(stage, table)))
                .max(Comparator.comparing(Finding::time));
    }

    /** Files are listed and their footers read while the job is planned, and they are opened again by the stage. */
    private Finding smallFiles(StageDetail stage, TableInput table) {
        Duration planning = planningTime();
        Duration reading = time.running(stage).length();
        return new Finding(
                Cause.SMALL_FILES,
                stage.status().id(),
                Collections.min(List.of(planning.plus(reading), TIME_PER_FILE.multipliedBy(table.files()))),
                "The table %s is in %s, typically of %s each. Planning took %s, and stage %d, which reads them, %s."
                        .formatted(
                                table.name(),
                                Words.count(table.files(), "file"),
                                table.medianFile(),
                                Words.time(planning),
                                stage.status().id(),
                                time.describe(reading)),
                "Each file costs a request or two, however little it holds. Rewrite the table once into files of "
                        + "100 MiB or more, with fewer partition folders if it has many.");
    }

    private Optional<Finding> planning() {
        // A program is not planned: it is in that state while it waits for a place.
        if (time.job().sql() == null && time.job().stages().isEmpty()) {
            return Optional.empty();
        }
        boolean readsData = time.job().stages().stream()
                .anyMatch(stage -> !time.running(stage).within(time.planning()).isEmpty());
        return Optional.of(new Finding(
                Cause.PLANNING,
                null,
                planningTime(),
                "Planning took " + time.describe(planningTime())
                        + (readsData ? ", reading files to infer their columns." : "."),
                readsData
                        ? "Give the columns and their types, or convert the data to Parquet."
                        : "Planning lists every file under each path, and takes longer for a very long query. Name only "
                                + "the folders that the query needs, or split the query."));
    }

    private Duration planningTime() {
        return time.planning().without(time.stalled()).length();
    }

    private List<Finding> waits() {
        Stretches stalled = time.stalled();
        Stretches queued = stalled.within(Stretches.union(
                time.phases(Phase.Kind.WAITING).filter(Findings::isQueueing).map(time::of)));
        Stretches unserved = stalled.without(queued);
        String why = obstacleDuring(unserved);
        Stretches underserved =
                time.running().within(Stretches.union(obstacles().map(time::of)));
        return List.of(
                new Finding(
                        Cause.WAITING_FOR_JOBS,
                        null,
                        queued.length(),
                        "No task ran for " + time.describe(queued.length())
                                + ", while other jobs had all the executors.",
                        "Run it when fewer jobs do, or raise the service's limit: PINTAIL_CORES and PINTAIL_MEMORY."),
                new Finding(
                        Cause.WAITING_FOR_EXECUTORS,
                        null,
                        unserved.length(),
                        "No task ran for " + time.describe(unserved.length())
                                + ", while it waited for an executor to start." + why,
                        (why.isEmpty() ? "" : "Remove what holds the executor back. ")
                                + "To have executors ready, set PINTAIL_WARM_EXECUTORS, or a longer PINTAIL_EXECUTOR_IDLE_TIMEOUT."),
                new Finding(
                        Cause.WAITING_FOR_EXECUTORS,
                        null,
                        underserved.length(),
                        "It ran on fewer executors than it wanted for " + time.describe(underserved.length()) + "."
                                + obstacleDuring(underserved),
                        "Remove what holds the others back."));
    }

    /** The reason for the longest obstacle that lay in this time, as a sentence to append, or nothing. */
    private String obstacleDuring(Stretches part) {
        return obstacles()
                .filter(wait -> !time.of(wait).within(part).isEmpty())
                .max(Comparator.comparing(wait -> time.of(wait).length()))
                .map(wait -> " " + wait.reason())
                .orElse("");
    }

    /** The waits in which the pool had said why an executor was not starting. */
    private Stream<Phase> obstacles() {
        return time.phases(Phase.Kind.WAITING).filter(wait -> !isQueueing(wait));
    }

    private static boolean isQueueing(Phase wait) {
        return wait.reason() != null && wait.reason().startsWith(Phase.BEHIND_OTHER_JOBS);
    }
}
