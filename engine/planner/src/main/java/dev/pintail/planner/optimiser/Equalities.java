package dev.pintail.planner.optimiser;

import dev.pintail.planner.algebra.Constants;
import dev.pintail.planner.algebra.Equality;
import dev.pintail.planner.algebra.FunctionOperator;
import dev.pintail.planner.algebra.Hazards;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.type.Primitive;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** What follows from a condition that a column equals a constant. */
final class Equalities {
    private Equalities() {}

    /** Whether no row of the projection can pass the condition, because it gives the column another constant. */
    static boolean rulesOut(RexNode condition, Project project) {
        return withConstant(condition)
                .filter(equality -> differ(
                        project.getProjects().get(((RexInputRef) equality.first()).getIndex()), equality.second()))
                .isPresent();
    }

    /** The conditions that hold for the partners of a join's keys, given those that hold for the keys. */
    static List<RexNode> across(List<RexNode> conditions, List<RexNode> keys, List<RexNode> partners) {
        return conditions.stream()
                .flatMap(condition -> withConstant(condition).stream())
                .flatMap(equality -> IntStream.range(0, keys.size())
                        .filter(i -> keys.get(i).equals(equality.first()) && partners.get(i) instanceof RexInputRef)
                        .mapToObj(i -> new Equality(partners.get(i), equality.second(), false).toCondition()))
                .toList();
    }

    private static Optional<Equality> withConstant(RexNode condition) {
        return Equality.between(
                        condition,
                        RexInputRef.class::isInstance,
                        value -> Scalars.columnsUsed(List.of(value)).isEmpty() && !Hazards.canFail(value))
                .filter(equality -> !equality.nullSafe());
    }

    private static boolean differ(RexNode first, RexNode second) {
        Optional<?> one = valueOf(first);
        Optional<?> other = valueOf(second);
        return one.isPresent() && other.isPresent() && !one.equals(other);
    }

    private static Optional<?> valueOf(RexNode constant) {
        return Types.of(constant) == Primitive.STRING
                ? FunctionOperator.literalOf(constant).map(Expression.Literal::value)
                : Constants.valueOf(constant).map(BigDecimal::stripTrailingZeros);
    }
}
