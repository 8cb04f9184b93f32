package dev.pintail.planner.optimiser;

import dev.pintail.planner.algebra.Extended;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Shared;
import dev.pintail.planner.algebra.TableRead;
import dev.pintail.planner.estimate.Estimator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.jspecify.annotations.Nullable;

/**
 * Computes once each summary of a large table that a plan has in several places, as it has when a view's readers turn out to
 * want the same rows and columns of it.
 */
final class Reuse {
    /** How many rows must be scanned for each that is held. */
    private static final double MIN_REDUCTION = 3;

    private final Estimator estimator;
    private final IdentityHashMap<RelNode, Kind> kinds = new IdentityHashMap<>();
    private final Map<List<?>, Kind> bySignature = new HashMap<>();

    /** All the subplans that give the same rows in the same way. */
    private static final class Kind {
        private final boolean aggregates;
        private final double scanned;
        private int occurrences;

        /** Those that are not within a larger subplan that is reused. */
        private int readers;

        private @Nullable Shared shared;

        Kind(boolean aggregates, double scanned) {
            this.aggregates = aggregates;
            this.scanned = scanned;
        }
    }

    private Reuse(Estimator estimator) {
        this.estimator = estimator;
    }

    /** The operator finishes the plan of a part that is shared. */
    static RelNode share(RelNode plan, Estimator estimator, UnaryOperator<RelNode> finish) {
        Reuse reuse = new Reuse(estimator);
        reuse.classify(plan);
        reuse.countReaders(plan);
        return reuse.replace(plan, finish);
    }

    private Kind classify(RelNode plan) {
        List<Kind> inputs = plan.getInputs().stream().map(this::classify).toList();
        Kind kind = bySignature.computeIfAbsent(
                List.of(plan.getClass(), details(plan), Relations.expressions(plan), inputs),
                _ -> new Kind(
                        plan instanceof Aggregate || inputs.stream().anyMatch(input -> input.aggregates),
                        plan instanceof TableRead
                                ? estimator.of(plan).rows()
                                : inputs.stream()
                                        .mapToDouble(input -> input.scanned)
                                        .sum()));
        kind.occurrences++;
        kinds.put(plan, kind);
        return kind;
    }

    /** What sets an operator apart, besides its inputs and expressions. One that is not understood here is like no other. */
    private static Object details(RelNode plan) {
        return switch (plan) {
            case RelNode _ when !Relations.givesFixedValues(plan) -> new Object();
            case TableRead read -> List.of(read.table(), read.columns());
            case Shared shared -> shared;
            case Filter _, Project _ -> List.of();
            case Join join -> join.getJoinType();
            case SetOp set -> set.all;
            case Aggregate aggregate -> List.of(aggregate.getGroupCount(), aggregate.getAggCallList());
            case Extended extended when extended.kind() != Extended.Kind.POSITION -> extended.kind();
            default -> new Object();
        };
    }

    private void countReaders(RelNode plan) {
        Kind kind = kindOf(plan);
        boolean reusable = kind.occurrences > 1
                && kind.aggregates
                && kind.scanned
                        >= Math.max(
                                EarlyAggregation.MIN_ROWS, estimator.of(plan).rows() * MIN_REDUCTION);
        if (!reusable || ++kind.readers == 1) {
            plan.getInputs().forEach(this::countReaders);
        }
    }

    private RelNode replace(RelNode plan, UnaryOperator<RelNode> finish) {
        Kind kind = kindOf(plan);
        if (kind.readers < 2) {
            return Relations.mapInputs(plan, input -> replace(input, finish));
        }
        if (kind.shared == null) {
            kind.shared =
                    new Shared(finish.apply(Relations.mapInputs(plan, input -> replace(input, finish))), List.of());
        }
        return kind.shared;
    }

    private Kind kindOf(RelNode plan) {
        return Objects.requireNonNull(kinds.get(plan));
    }
}
