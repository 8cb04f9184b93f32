package dev.pintail.planner.optimiser;

import dev.pintail.planner.algebra.Bounds;
import dev.pintail.planner.algebra.Hazards;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.TableRead;
import dev.pintail.protocol.table.ColumnRange;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Some rows of the inner join of some tables. Columns are numbered across the tables' whole schemas.
 *
 * @param conditions none of them can fail, so they can be tested in any order
 */
record Selection(List<TableRead> reads, List<RexNode> conditions, List<RexNode> columns) {

    /** The plan, if it does no more than scan, filter, join and pick columns. */
    static Optional<Selection> of(RelNode plan) {
        return switch (plan) {
            case TableRead read ->
                Optional.of(new Selection(
                        List.of(read), List.of(), Scalars.renumber(Scalars.columns(read), read.columns()::get)));
            case Project project
            when Relations.onlyColumns(project.getProjects()) ->
                of(project.getInput())
                        .map(input ->
                                new Selection(input.reads, input.conditions, input.restate(project.getProjects())));
            case Filter filter -> of(filter.getInput()).flatMap(input -> input.where(filter.getCondition()));
            case Join join
            when join.getJoinType() == JoinRelType.INNER ->
                of(join.getLeft())
                        .flatMap(left -> of(join.getRight()).map(left::times))
                        .flatMap(both -> both.where(join.getCondition()));
            default -> Optional.empty();
        };
    }

    /** Expressions on the plan's columns, as expressions on the tables'. */
    List<RexNode> restate(List<RexNode> expressions) {
        return Scalars.renumber(expressions, column -> ((RexInputRef) columns.get(column)).getIndex());
    }

    /** Every combination of the tables' rows, with all their columns. */
    RelNode product() {
        return reads.stream()
                .map(read -> new TableRead(
                                read.name(),
                                read.table(),
                                ImmutableBitSet.range(width(read)).asList())
                        .at(read.origins()))
                .reduce((left, right) -> Relations.join(left, right, JoinRelType.INNER, List.of()))
                .orElseThrow();
    }

    /** The positions of the tables that an expression reads. */
    ImmutableBitSet tablesUsedBy(RexNode expression) {
        ImmutableBitSet used = Scalars.columnsUsed(List.of(expression));
        return ImmutableBitSet.of(IntStream.range(0, reads.size())
                .filter(table -> used.intersects(ImmutableBitSet.range(offset(table), offset(table + 1))))
                .toArray());
    }

    /** The ranges that the conditions confine the columns of one of the tables to. */
    List<ColumnRange> ranges(int table) {
        return conditions.stream()
                .filter(condition -> tablesUsedBy(condition).equals(ImmutableBitSet.of(table)))
                .flatMap(condition -> Bounds.of(RexUtil.shift(condition, -offset(table))).stream())
                .toList();
    }

    private Optional<Selection> where(RexNode condition) {
        return RexUtil.isDeterministic(condition) && !Hazards.canFail(condition)
                ? Optional.of(
                        new Selection(reads, concat(conditions, restate(RelOptUtil.conjunctions(condition))), columns))
                : Optional.empty();
    }

    private Selection times(Selection right) {
        int offset = offset(reads.size());
        return new Selection(
                concat(reads, right.reads),
                concat(conditions, Scalars.renumber(right.conditions, column -> column + offset)),
                concat(columns, Scalars.renumber(right.columns, column -> column + offset)));
    }

    private int offset(int table) {
        return reads.stream().limit(table).mapToInt(Selection::width).sum();
    }

    private static int width(TableRead read) {
        return read.table().schema().size();
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
