package dev.pintail.planner.algebra;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** A deterministic {@code =} or {@code <=>}, whose two sides have exactly the same type. */
public record Equality(RexNode first, RexNode second, boolean nullSafe) {
    /** The condition as an equality, turned so that its sides pass these tests. */
    public static Optional<Equality> between(RexNode condition, Predicate<RexNode> first, Predicate<RexNode> second) {
        boolean nullSafe = condition.isA(SqlKind.IS_NOT_DISTINCT_FROM);
        if (!(nullSafe || condition.isA(SqlKind.EQUALS)) || !RexUtil.isDeterministic(condition)) {
            return Optional.empty();
        }
        List<RexNode> sides = ((RexCall) condition).getOperands();
        return Stream.of(sides, sides.reversed())
                .filter(turned -> first.test(turned.getFirst()) && second.test(turned.getLast()))
                .map(turned -> new Equality(turned.getFirst(), turned.getLast(), nullSafe))
                .findFirst();
    }

    public RexNode toCondition() {
        return Scalars.test(
                nullSafe ? SqlStdOperatorTable.IS_NOT_DISTINCT_FROM : SqlStdOperatorTable.EQUALS, first, second);
    }
}
