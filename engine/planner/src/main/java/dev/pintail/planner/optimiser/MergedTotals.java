package dev.pintail.planner.optimiser;

import com.google.common.collect.Lists;
import dev.pintail.planner.algebra.AccumulatorOperator;
import dev.pintail.planner.algebra.Hazards;
import dev.pintail.planner.algebra.Origins;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Shared;
import dev.pintail.planner.algebra.TableRead;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Computes in one pass the aggregates without keys that read the same tables, joined in the same way, as scalar subqueries often
 * do. The pass keeps the rows that any of them wants, and each call is filtered to its own.
 */
final class MergedTotals {
    /** Every row is tested for each of them. */
    private static final int MAX_MERGED = 32;

    private MergedTotals() {}

    /** An aggregate without keys, and the values that its calls read. */
    private record Total(Aggregate aggregate, Selection rows, List<RexNode> values) {

        static Optional<Total> of(RelNode plan) {
            if (!(plan instanceof Aggregate aggregate)
                    || aggregate.getGroupCount() > 0
                    || !SplitAggregate.canMerge(aggregate)
                    || aggregate.getAggCallList().stream()
                            .anyMatch(call -> AccumulatorOperator.of(call).phase() != AccumulatorOperator.Phase.ROWS)) {
                return Optional.empty();
            }
            RelNode input = aggregate.getInput();
            List<RexNode> values = input instanceof Project project ? project.getProjects() : Scalars.columns(input);
            return Selection.of(input instanceof Project project ? project.getInput() : input)
                    .filter(_ -> Scalars.deterministic(values))
                    .map(rows -> new Total(aggregate, rows, rows.restate(values)));
        }

        List<Table> tables() {
            return rows.reads().stream().map(TableRead::table).toList();
        }

        /** Whether it reads much, and skips few splits. Those that it skips, a merged scan might have to read. */
        boolean scansMuch() {
            int largest = IntStream.range(0, tables().size())
                    .boxed()
                    .max(Comparator.comparingLong(table -> tables().get(table).rows()))
                    .orElseThrow();
            Table table = tables().get(largest);
            List<ColumnRange> ranges = rows.ranges(largest);
            return table.rows() >= EarlyAggregation.MIN_ROWS
                    && (ranges.isEmpty()
                            || 2 * table.splits(ranges).size()
                                    > table.splits(List.of()).size());
        }
    }

    /**
     * Takes a plan whose filters have been pushed down.
     *
     * @param optimise finishes the plan of a merged pass
     */
    static RelNode merge(RelNode plan, UnaryOperator<RelNode> optimise) {
        IdentityHashMap<RelNode, RelNode> merged = new IdentityHashMap<>();
        Relations.tree(plan).stream()
                .distinct()
                .flatMap(node -> Total.of(node).stream())
                .collect(Collectors.groupingBy(Total::tables, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(alike -> alike.size() > 1)
                .flatMap(alike ->
                        Lists.partition(alike.stream().filter(Total::scansMuch).toList(), MAX_MERGED).stream())
                .filter(alike -> alike.size() > 1 && differInOneTable(alike))
                .forEach(alike -> {
                    Shared once = new Shared(optimise.apply(together(alike)), List.of());
                    int first = 0;
                    for (Total total : alike) {
                        int end = first + Relations.width(total.aggregate());
                        merged.put(
                                total.aggregate(),
                                Relations.select(
                                        once, ImmutableBitSet.range(first, end).asList()));
                        first = end;
                    }
                });
        return merged.isEmpty() ? plan : replace(plan, merged);
    }

    private static RelNode replace(RelNode plan, IdentityHashMap<RelNode, RelNode> merged) {
        RelNode replacement = merged.get(plan);
        return replacement != null ? replacement : Relations.mapInputs(plan, input -> replace(input, merged));
    }

    /** Otherwise the merged pass could filter no table before the joins. */
    private static boolean differInOneTable(List<Total> totals) {
        List<RexNode> common = common(totals);
        RexNode differences =
                Scalars.and(totals.stream().map(total -> own(total, common)).toList());
        return totals.getFirst().rows().tablesUsedBy(differences).cardinality() <= 1;
    }

    private static RelNode together(List<Total> totals) {
        List<RexNode> common = common(totals);
        List<RexNode> tests = totals.stream().map(total -> own(total, common)).toList();
        Map<RexNode, Integer> columns = new LinkedHashMap<>();
        List<AggregateCall> calls = new ArrayList<>();
        for (int i = 0; i < totals.size(); i++) {
            Total total = totals.get(i);
            RexNode test = tests.get(i);
            for (AggregateCall call : total.aggregate().getAggCallList()) {
                List<Integer> arguments = Stream.concat(
                                call.getArgList().stream()
                                        .map(argument -> Hazards.onlyIf(
                                                test, total.values().get(argument))),
                                Stream.of(test))
                        .map(value -> columns.computeIfAbsent(value, _ -> columns.size()))
                        .toList();
                calls.add(AccumulatorOperator.call(
                        AccumulatorOperator.of(call).accumulator(),
                        AccumulatorOperator.Phase.FILTERED_ROWS,
                        arguments));
            }
        }
        RelNode rows = Relations.filter(
                totals.getFirst().rows().product(),
                Stream.concat(common.stream(), Stream.of(Scalars.or(tests))).toList());
        return Origins.carry(
                totals.getFirst().aggregate(),
                Relations.aggregate(Relations.project(rows, List.copyOf(columns.keySet())), 0, calls));
    }

    /** The conditions that all have. */
    private static List<RexNode> common(List<Total> totals) {
        return totals.getFirst().rows().conditions().stream()
                .filter(condition -> totals.stream()
                        .allMatch(total -> total.rows().conditions().contains(condition)))
                .toList();
    }

    private static RexNode own(Total total, List<RexNode> common) {
        return Scalars.and(total.rows().conditions().stream()
                .filter(condition -> !common.contains(condition))
                .toList());
    }
}
