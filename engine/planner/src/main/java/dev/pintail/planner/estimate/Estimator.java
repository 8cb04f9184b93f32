package dev.pintail.planner.estimate;

import dev.pintail.planner.algebra.Extended;
import dev.pintail.planner.algebra.JoinKeys;
import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.algebra.PreviousLevel;
import dev.pintail.planner.algebra.Rows;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Shared;
import dev.pintail.planner.algebra.Stepped;
import dev.pintail.planner.algebra.TableRead;
import dev.pintail.planner.algebra.Types;
import dev.pintail.planner.estimate.Estimate.Column;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;

/** Estimates relations from their tables' statistics, and remembers what it has worked out. */
public final class Estimator {
    private static final int ROWS_PER_GENERATOR = 4;

    private final IdentityHashMap<RelNode, Estimate> known = new IdentityHashMap<>();

    public Estimate of(RelNode relation) {
        Estimate estimate = known.get(relation);
        if (estimate == null) {
            estimate = compute(relation);
            known.put(relation, estimate);
        }
        return estimate;
    }

    private Estimate compute(RelNode relation) {
        return switch (relation) {
            case Measured measured -> measured.estimate();
            case TableRead read -> table(read);
            case PreviousLevel previous -> of(previous.anchor());
            case Shared shared -> of(shared.plan());
            case Rows rows ->
                new Estimate(
                        rows.rows().size(),
                        distinctColumns(rows, Types.of(rows), rows.rows().size()));
            case Filter filter -> Selectivity.filtered(of(filter.getInput()), filter.getCondition());
            case Project project -> {
                Estimate input = of(project.getInput());
                yield new Estimate(
                        input.rows(),
                        project.getProjects().stream().map(input::of).toList());
            }
            case Aggregate aggregate -> aggregate(aggregate);
            case Join join -> join(join);
            case Ordered ordered ->
                of(ordered.getInput()).withRows(Math.min(of(ordered.getInput()).rows(), (double) ordered.count()));
            case Union union ->
                of(union.getInput(0))
                        .withRows(union.getInputs().stream()
                                .mapToDouble(input -> of(input).rows())
                                .sum());
            case Extended extended -> {
                Estimate input = of(extended.getInput());
                List<DataType> added = extended.calls().stream().map(Types::of).toList();
                double rows = input.rows()
                        * (extended.kind() == Extended.Kind.GENERATOR
                                ? extended.copyCount().orElse(ROWS_PER_GENERATOR)
                                : 1);
                yield new Estimate(rows, concat(input.columns(), distinctColumns(extended, added, rows)));
            }
            case Stepped step ->
                new Estimate(
                        of(step.getInput()).rows(),
                        distinctColumns(
                                step, Types.of(step), of(step.getInput()).rows()));
            default -> of(relation.getInput(0));
        };
    }

    private static Estimate table(TableRead read) {
        double rows = (double) Math.max(1, read.table().rows());
        Estimate.Source source = new Estimate.Source(read.getId(), rows, rows);
        List<Column> columns = new ArrayList<>();
        for (ColumnStatistics statistics : read.statistics()) {
            Column unknown = new Column(rows, rows, statistics.range(), statistics.averageWidth(), source);
            int scale = Types.of(read).get(columns.size()) instanceof DecimalType decimal ? decimal.scale() : 0;
            double possible = unknown.span().orElse(rows) * Math.pow(10, scale) + 1;
            double recorded = (double) statistics.distinctValues().orElse(Long.MAX_VALUE);
            double domain = Math.clamp(Math.min(possible, recorded), 1, rows);
            columns.add(new Column(domain, domain, unknown.range(), unknown.width(), source));
        }
        return new Estimate(rows, columns);
    }

    private Estimate aggregate(Aggregate aggregate) {
        Estimate input = of(aggregate.getInput());
        List<Column> keys = input.columns().subList(0, aggregate.getGroupCount());
        double rows = input.groups(Scalars.columns(aggregate).subList(0, keys.size()));
        List<DataType> types = Types.of(aggregate);
        return new Estimate(
                        rows, concat(keys, distinctColumns(aggregate, types.subList(keys.size(), types.size()), rows)))
                .withRows(rows);
    }

    private Estimate join(Join join) {
        Estimate left = of(join.getLeft());
        Estimate right = of(join.getRight());
        Estimate both = new Estimate(1, concat(left.columns(), right.columns()));
        JoinKeys keys = JoinKeys.of(join);
        // A key that is compared twice selects no more than once.
        List<Double> domains = IntStream.range(0, keys.left().size())
                .filter(i -> keys.left().indexOf(keys.left().get(i)) == i
                        && keys.right().indexOf(keys.right().get(i)) == i)
                .mapToObj(i -> JoinSize.sharedDomain(
                        left.of(keys.left().get(i)), right.of(keys.right().get(i))))
                .toList();
        double keyed = JoinSize.keyedRows(
                keys.left().stream().map(left::of), keys.right().stream().map(right::of));
        double rest = Selectivity.of(Scalars.and(keys.rest()), both);
        return (join.getJoinType().projectsRight() ? both : left)
                .withRows(JoinSize.rows(join.getJoinType(), left.rows(), right.rows(), domains, keyed, rest));
    }

    private static List<Column> distinctColumns(RelNode maker, List<DataType> types, double rows) {
        Estimate.Source source = new Estimate.Source(maker.getId(), rows, rows);
        return types.stream()
                .map(type -> new Column(rows, rows, Optional.empty(), Estimate.widthOf(type), source))
                .toList();
    }

    private static List<Column> concat(List<Column> first, List<Column> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
