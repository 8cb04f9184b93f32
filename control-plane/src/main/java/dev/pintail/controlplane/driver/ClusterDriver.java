package dev.pintail.controlplane.driver;

import dev.pintail.connectors.Sinks;
import dev.pintail.connectors.Tables;
import dev.pintail.controlplane.cluster.Cluster;
import dev.pintail.controlplane.cluster.JobRun;
import dev.pintail.controlplane.job.Driver;
import dev.pintail.controlplane.job.Progress;
import dev.pintail.controlplane.store.JobStore;
import dev.pintail.planner.JobContext;
import dev.pintail.planner.Plan;
import dev.pintail.planner.Planner;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Runs jobs on the cluster's executors. */
public final class ClusterDriver implements Driver {
    private final Cluster cluster;
    private final Tables tables;
    private final Commits commits;

    public ClusterDriver(Cluster cluster, Storage storage, JobStore store) {
        this.cluster = cluster;
        this.tables = new Tables(storage);
        this.commits = new Commits(storage, store);
    }

    @Override
    public Completion run(JobRequest request, Path results, Progress progress) throws Exception {
        Path workingDirectory = workingDirectory(request.settings());
        try (JobRun run = cluster.open(progress.status().id(), request.settings(), progress::stageChanged);
                Planning planning = new Planning(run)) {
            JobContext context = new JobContext(
                    source -> tables.open(source, workingDirectory, planning::probe),
                    planning::nextStageId,
                    run.cores(),
                    run.executorSize().memory(),
                    progress.status().submitted());
            Plan plan = progress.stoppable(() -> planning.call(() -> Planner.plan(request, context)));
            progress.planned();
            return switch (plan) {
                case Plan.Definition() -> Completion.of(new Outcome.Defined());
                case Plan.Explanation(String text) -> Completion.of(new Outcome.Explained(text));
                case Plan.Query query -> {
                    Stages stages = new Stages(query.stages(), planning, run, progress);
                    yield switch (query.sink()) {
                        case Sink.Collect _ -> collect(query.schema(), stages, results);
                        case Sink.OverwriteDirectory sink -> {
                            Sinks.check(sink.format(), sink.options(), query.schema());
                            yield overwrite(sink, Location.parse(sink.path(), workingDirectory), stages, progress);
                        }
                    };
                }
            };
        }
    }

    @Override
    public Optional<Outcome> settle(String job) {
        return commits.settle(job);
    }

    private static Completion collect(List<Field> schema, Stages stages, Path results) throws Exception {
        Product product =
                stages.runTo(new Output.Result(Files.createDirectories(results).toString()));
        List<String> files = product.files().stream()
                .map(file -> Location.of(file.location()).name())
                .toList();
        return new Completion(new Outcome.Rows(schema, product.rows()), files);
    }

    private Completion overwrite(Sink.OverwriteDirectory sink, Location destination, Stages stages, Progress progress)
            throws Exception {
        return Completion.of(commits.overwrite(
                destination,
                progress,
                staging -> stages.runTo(new Output.DataFiles(staging.toString(), sink.format(), sink.options()))));
    }

    private static Path workingDirectory(JobSettings settings) {
        try {
            return Path.of(Objects.requireNonNullElse(settings.workingDirectory(), ""))
                    .toAbsolutePath();
        } catch (InvalidPathException e) {
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST, "The working directory is not a path: " + e.getReason(), e);
        }
    }
}
