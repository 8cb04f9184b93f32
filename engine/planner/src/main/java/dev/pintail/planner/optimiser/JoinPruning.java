package dev.pintail.planner.optimiser;

import com.google.common.collect.Sets;
import dev.pintail.planner.algebra.Constants;
import dev.pintail.planner.algebra.Hazards;
import dev.pintail.planner.algebra.Hinted;
import dev.pintail.planner.algebra.JoinKeys;
import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.TableRead;
import dev.pintail.planner.algebra.Types;
import dev.pintail.planner.kernel.Conditions;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Leaves out of a large table the partitions that a join will find no partner for, when the join's other side is a small table
 * under a filter. A sub-job finds that table's keys first, so files are left out before the plan is sized and divided.
 */
final class JoinPruning {
    /** Below this, the sub-jobs take longer than the scan. */
    private static final long MIN_ROWS = 1_000_000;

    /** The small table is read twice, so the other must have this many times its rows. */
    private static final long MIN_SIZE_RATIO = 10;

    private static final int MAX_KEYS = 10_000;

    /** Equal values of any of these have the same text, and others do not. */
    private static final Set<DataType> INTEGERS =
            Set.of(Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT, Primitive.BIGINT);

    private final Optimiser.Lookup lookup;

    /**
     * A column of a table that has every value of a key.
     *
     * @param path the inputs to take to get to the table
     * @param scan the table's read, with the filter on it if there is one
     */
    private record Lineage(List<Integer> path, RelNode scan, TableRead read, int column) {

        static Optional<Lineage> of(RelNode plan, RexNode key) {
            if (!(Constants.withoutExactCasts(key) instanceof RexInputRef column)) {
                return Optional.empty();
            }
            return switch (plan) {
                case TableRead read -> Optional.of(new Lineage(List.of(), read, read, column.getIndex()));
                case Filter filter
                when filter.getInput() instanceof TableRead read ->
                    Optional.of(new Lineage(List.of(0), filter, read, column.getIndex()));
                case Filter _, Hinted _ -> through(plan, 0, column);
                case Project project -> through(plan, 0, project.getProjects().get(column.getIndex()));
                case Join join
                when join.getJoinType() != JoinRelType.FULL && column.getIndex() < Relations.width(join.getLeft()) ->
                    through(plan, 0, column);
                case Join join
                when join.getJoinType() == JoinRelType.INNER ->
                    through(plan, 1, RexUtil.shift(column, -Relations.width(join.getLeft())));
                default -> Optional.empty();
            };
        }

        static Optional<Lineage> through(RelNode plan, int input, RexNode key) {
            return of(plan.getInput(input), key)
                    .map(below -> new Lineage(
                            Stream.concat(Stream.of(input), below.path.stream()).toList(),
                            below.scan,
                            below.read,
                            below.column));
        }

        DataType type() {
            return Types.of(read).get(column);
        }

        int columnOfTable() {
            return read.columns().get(column);
        }
    }

    private JoinPruning(Optimiser.Lookup lookup) {
        this.lookup = lookup;
    }

    /** Takes a plan whose filters have been pushed down, and have left out the partitions that they can. */
    static RelNode prune(RelNode plan, Optimiser.Lookup lookup) {
        return new JoinPruning(lookup).visit(plan);
    }

    private RelNode visit(RelNode plan) {
        RelNode pruned = Relations.mapInputs(plan, this::visit);
        if (!(plan instanceof Join join) || join.getJoinType() == JoinRelType.FULL) {
            return pruned;
        }
        JoinKeys keys = JoinKeys.of(join);
        for (int key : Sets.difference(ImmutableBitSet.range(keys.left().size()).asSet(), keys.nullSafe())) {
            List<RexNode> pair = List.of(keys.left().get(key), keys.right().get(key));
            pruned = pruneSide(pruned, 1, pair);
            if (join.getJoinType() == JoinRelType.INNER || join.getJoinType() == JoinRelType.SEMI) {
                pruned = pruneSide(pruned, 0, pair);
            }
        }
        return pruned;
    }

    private RelNode pruneSide(RelNode join, int side, List<RexNode> pair) {
        return Lineage.through(join, side, pair.get(side))
                .filter(large -> large.read().table().partitionColumns().contains(large.columnOfTable()))
                .flatMap(large -> Lineage.through(join, 1 - side, pair.get(1 - side))
                        .filter(small -> canPrune(small, large))
                        .flatMap(this::keys)
                        .map(keys -> replace(join, large.path(), where(large, keys))))
                .orElse(join);
    }

    private static boolean canPrune(Lineage small, Lineage large) {
        boolean comparableAsText = INTEGERS.containsAll(List.of(small.type(), large.type()))
                || (small.type().equals(large.type())
                        && (small.type() == Primitive.DATE || small.type() == Primitive.STRING));
        return comparableAsText
                && small.scan() instanceof Filter filter
                && Relations.repeatable(filter)
                && !Hazards.rejectsValues(filter.getCondition())
                && large.read().table().rows()
                        >= Math.max(MIN_ROWS, small.read().table().rows() * MIN_SIZE_RATIO);
    }

    /** The text of each key, unless there are too many. */
    private Optional<List<String>> keys(Lineage small) {
        RexNode key = Scalars.column(small.scan(), small.column());
        RelNode present = Relations.filter(small.scan(), List.of(Scalars.test(SqlStdOperatorTable.IS_NOT_NULL, key)));
        RelNode distinct = Relations.distinct(Relations.project(present, List.of(text(key))));
        return Optional.of(lookup.values(ColumnPruning.prune(new Ordered(distinct, List.of(), 0, MAX_KEYS + 1))))
                .filter(keys -> keys.size() <= MAX_KEYS);
    }

    private static RelNode where(Lineage large, List<String> keys) {
        String value = Conditions.print(text(Scalars.column(0, large.type())), List.of(large.type()));
        // Sorted, so that a job that is planned again asks the same.
        String condition = keys.isEmpty()
                ? "false"
                : keys.stream().sorted().map(KernelSql::string).collect(Collectors.joining(", ", value + " IN (", ")"));
        TableRead read = large.read();
        return new TableRead(read.name(), read.table().where(List.of(large.columnOfTable()), condition), read.columns())
                .at(read.origins());
    }

    private static RexNode text(RexNode value) {
        return Scalars.template("text", KernelSql.cast("$0", Primitive.STRING), List.of(value), Primitive.STRING);
    }

    private static RelNode replace(RelNode plan, List<Integer> path, RelNode replacement) {
        if (path.isEmpty()) {
            return replacement;
        }
        List<RelNode> inputs = new ArrayList<>(plan.getInputs());
        inputs.set(path.getFirst(), replace(plan.getInput(path.getFirst()), path.subList(1, path.size()), replacement));
        return Relations.withInputs(plan, inputs);
    }
}
