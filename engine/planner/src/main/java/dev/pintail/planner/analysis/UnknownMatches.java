package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Arranged;
import dev.pintail.planner.algebra.Hinted;
import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.subquery.Subquery;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;

/**
 * Finds each {@code IN (subquery)} in a join's condition that is null where nulls leave it unknown. Spark makes every other
 * into a join, which gives false. It cannot do so if the subquery and the values use neither input, and the condition cannot
 * be moved to one of them.
 */
final class UnknownMatches {
    private final RelNode left;
    private final RelNode right;

    private UnknownMatches(RelNode left, RelNode right) {
        this.left = left;
        this.right = right;
    }

    static RexNode kept(RelNode left, RelNode right, JoinRelType type, RexNode condition) {
        if (!Subquery.occursIn(condition)) {
            return condition;
        }
        UnknownMatches matches = new UnknownMatches(left, right);
        return Scalars.and(RelOptUtil.conjunctions(condition).stream()
                .map(part -> matches.staysInJoin(part, type) ? matches.threeValued(part) : part)
                .toList());
    }

    private boolean staysInJoin(RexNode part, JoinRelType type) {
        List<Integer> used = varyingColumns(part);
        boolean onLeft = used.stream().allMatch(column -> column < Relations.width(left));
        boolean onRight = !onLeft && used.stream().allMatch(column -> column >= Relations.width(left));
        return switch (type) {
            case FULL -> true;
            case LEFT, ANTI -> !onRight;
            case RIGHT -> !onLeft;
            default -> !onLeft && !onRight;
        };
    }

    private RexNode threeValued(RexNode part) {
        return part.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                return Subquery.of(call)
                        .filter(subquery -> subquery.form() == Subquery.Form.IN
                                && subquery.outerColumns().isEmpty()
                                && varyingColumns(call).isEmpty())
                        .map(subquery -> subquery.orNull(call.getOperands()))
                        .orElseGet(() -> super.visitCall(call));
            }
        });
    }

    private List<Integer> varyingColumns(RexNode value) {
        int width = Relations.width(left);
        return Scalars.columnsUsed(List.of(value)).asList().stream()
                .filter(column -> !(column < width ? isConstant(left, column) : isConstant(right, column - width)))
                .toList();
    }

    /** Whether the column was selected as a constant, which Spark puts in its place. */
    private static boolean isConstant(RelNode rows, int column) {
        return switch (rows) {
            case Project project -> {
                RexNode value = project.getProjects().get(column);
                yield RexUtil.isDeterministic(value)
                        && Scalars.columnsUsed(List.of(value)).asList().stream()
                                .allMatch(used -> isConstant(project.getInput(), used));
            }
            case Filter _, Ordered _, Hinted _, Arranged _ -> isConstant(rows.getInput(0), column);
            default -> false;
        };
    }
}
