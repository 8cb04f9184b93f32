package dev.pintail.planner;

import dev.pintail.planner.stage.StagedQuery;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Stage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a small query of the planner's own to its end. */
final class SubJobs {
    private SubJobs() {}

    /** The query's rows, whose columns are all strings. The stage that gives them is the last. */
    static List<List<@Nullable String>> rows(StagedQuery query, Function<Stage, Product> runner) {
        Deque<Stage> waiting = new ArrayDeque<>(query.start(List.of(Optional.of(new Output.Answer()))));
        List<List<@Nullable String>> rows = List.of();
        while (!waiting.isEmpty()) {
            Stage stage = waiting.removeFirst();
            Product product = runner.apply(stage);
            rows = product.answer();
            waiting.addAll(query.finished(stage.id(), product));
        }
        return rows;
    }
}
