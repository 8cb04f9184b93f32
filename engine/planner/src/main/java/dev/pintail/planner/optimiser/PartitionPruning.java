package dev.pintail.planner.optimiser;

import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.TableRead;
import dev.pintail.planner.algebra.Types;
import dev.pintail.planner.kernel.Conditions;
import dev.pintail.protocol.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Leaves out of each table the partitions in which no row can pass the filter above it. */
final class PartitionPruning {
    private PartitionPruning() {}

    /** Takes a plan whose filters have been pushed down, and of whose tables no size has been asked yet. */
    static RelNode prune(RelNode plan) {
        if (!(plan instanceof Filter filter && filter.getInput() instanceof TableRead read)) {
            return Relations.mapInputs(plan, PartitionPruning::prune);
        }
        Set<Integer> partitions = read.table().partitionColumns();
        Predicate<RexNode> isOfPartitions = condition -> Scalars.deterministic(List.of(condition))
                && Scalars.columnsUsed(List.of(condition)).asList().stream()
                        .map(read.columns()::get)
                        .allMatch(partitions::contains);
        return Optional.of(filter.getCondition())
                .filter(_ -> !partitions.isEmpty())
                .flatMap(condition -> implied(condition, isOfPartitions))
                .map(condition -> Relations.withInputs(filter, List.of(where(read, condition))))
                .orElse(plan);
    }

    /** A condition of this kind that holds wherever the given one does. */
    private static Optional<RexNode> implied(RexNode condition, Predicate<RexNode> isUsable) {
        if (isUsable.test(condition)) {
            return Optional.of(condition);
        }
        if (!condition.isA(SqlKind.AND) && !condition.isA(SqlKind.OR)) {
            return Optional.empty();
        }
        List<RexNode> operands = ((RexCall) condition).getOperands();
        List<RexNode> parts = operands.stream()
                .flatMap(operand -> implied(operand, isUsable).stream())
                .toList();
        if (condition.isA(SqlKind.AND)) {
            return parts.isEmpty() ? Optional.empty() : Optional.of(Scalars.and(parts));
        }
        return parts.size() == operands.size() ? Optional.of(Scalars.or(parts)) : Optional.empty();
    }

    private static RelNode where(TableRead read, RexNode condition) {
        List<Integer> used = Scalars.columnsUsed(List.of(condition)).asList();
        if (used.isEmpty()) {
            return read;
        }
        Table pruned = read.table()
                .where(
                        used.stream().map(read.columns()::get).toList(),
                        Conditions.print(
                                Scalars.renumber(condition, used::indexOf),
                                used.stream().map(Types.of(read)::get).toList()));
        return new TableRead(read.name(), pruned, read.columns()).at(read.origins());
    }
}
