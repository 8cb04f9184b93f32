package dev.pintail.planner;

import dev.pintail.protocol.job.Analysis;

import dev.pintail.planner.analysis.Analyser;
import dev.pintail.planner.optimiser.Optimiser;
import dev.pintail.planner.sql.SqlFrontEnd;
import dev.pintail.planner.sql.Statement;
import dev.pintail.planner.stage.Sizing;
import dev.pintail.planner.stage.StagedQuery;
import dev.pintail.protocol.dag.Dag;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Stage;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;

/** Plans jobs. Its passes recurse, so call it and its stage planners on a thread with a stack of several megabytes. */
public final class Planner {
    private final JobRequest request;
    private final JobContext context;

    private Planner(JobRequest request, JobContext context) {
        this.request = request;
        this.context = context;
    }

    /** Checks and optimises the request. A mistake in it is thrown as a {@link PintailException}. */
    public static Plan plan(JobRequest request, JobContext context) {
        Statement statement = request.sql() == null
                ? new Statement.Run(Objects.requireNonNull(request.dag()))
                : SqlFrontEnd.parse(request.sql(), request.definitions(), request.parameters());
        return new Planner(request, context).plan(statement);
    }

    /** Checks the request as {@link #plan} does, and says what it would come to. It uses no sizes from the context. */
    public static Analysis analyse(JobRequest request, JobContext context) {
        throw new UnsupportedOperationException();
    }

    private Plan plan(Statement statement) {
        return switch (statement) {
            case Statement.Run(Dag dag) -> {
                Analyser.Analysis analysis = analyse(dag);
                yield new Plan.Query(sinkOf(dag), analysis.schema(), new Stages(stage(analysis)));
            }
            case Statement.Explain(Dag dag) ->
                new Plan.Explanation(stage(analyse(dag))
                        .explain(
                                sinkOf(dag) instanceof Sink.OverwriteDirectory write
                                        ? new Output.DataFiles(write.path(), write.format(), write.options())
                                        : new Output.Result("")));
            case Statement.Define(Dag dag) -> {
                analyse(dag);
                yield new Plan.Definition();
            }
            case Statement.Drop _ -> new Plan.Definition();
        };
    }

    private Analyser.Analysis analyse(Dag dag) {
        return new Analyser(dag, request.tables(), context.tables(), context.now())
                .analyse(sinkOf(dag).input());
    }

    private StagedQuery stage(Analyser.Analysis analysis) {
        RelNode plan = Optimiser.optimise(analysis.plan());
        Sizing sizing = Sizing.of(plan, context.cores(), context.executorMemory());
        StagedQuery.Exchanges exchanges = request.settings().executors() == null && sizing.fitsOneTask()
                ? StagedQuery.Exchanges.DROPPED
                : StagedQuery.Exchanges.REAL;
        return new StagedQuery(plan, analysis.schema(), sizing, exchanges, context.stageIds());
    }

    private static Sink sinkOf(Dag dag) {
        if (dag.sinks().size() != 1) {
            throw new PintailException(ErrorCode.INVALID_REQUEST, "A DAG needs exactly one sink");
        }
        return dag.sinks().getFirst();
    }

    private record Stages(StagedQuery query) implements StagePlanner {
        @Override
        public List<Stage> start(Output finalOutput) {
            return query.start(finalOutput);
        }

        @Override
        public List<Stage> finished(int stage, Product product) {
            return query.finished(stage, product);
        }
    }
}
