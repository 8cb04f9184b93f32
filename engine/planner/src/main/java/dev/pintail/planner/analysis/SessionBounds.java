package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import dev.pintail.planner.subquery.Lowering;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Expression.Frame.Edge;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Rows, and the columns that hold the start and the end of each one's session. */
record SessionBounds(RelNode rows, RexNode start, RexNode end) {
    private static final Expression.Frame EARLIER_ROWS = new Expression.Frame(
            true, Edge.FIRST, new Edge(Expression.Frame.Side.PRECEDING, new Expression.Literal(Primitive.INT, "1")));

    /** Merges, for each key, the sessions that meet or overlap. A row begins one if no earlier row reaches it. */
    SessionBounds merged(List<RexNode> keys) {
        RelNode reached = Lowering.extend(rows, List.of(latest(end, keys, List.of(start), EARLIER_ROWS)));
        RexNode begins = Scalars.when(List.of(
                Functions.call("<=", List.of(start, last(reached))), Scalars.literal(Types.of(start), null), start));
        RelNode begun = Lowering.extend(reached, List.of(latest(begins, keys, List.of(start), null)));
        List<RexNode> session =
                Stream.concat(keys.stream(), Stream.of(last(begun))).toList();
        RelNode ended = Lowering.extend(begun, List.of(latest(end, session, List.of(), null)));
        return new SessionBounds(ended, last(begun), last(ended));
    }

    private static RexNode latest(
            RexNode value, List<RexNode> partition, List<RexNode> order, Expression.@Nullable Frame frame) {
        List<RexNode> keys = Stream.concat(partition.stream(), order.stream()).toList();
        List<Expression> positions = IntStream.range(0, keys.size())
                .<Expression>mapToObj(Expression.Ordinal::new)
                .toList();
        Expression.Over over = new Expression.Over(
                new Expression.Call("max", List.of(), false, null, null),
                positions.subList(0, partition.size()),
                positions.stream()
                        .skip(partition.size())
                        .map(key -> new Operator.SortKey(key, false, true))
                        .toList(),
                frame);
        return Windows.call(
                over,
                List.of(value),
                part -> part instanceof Expression.Literal distance
                        ? Scalars.literal(distance.type(), distance.value())
                        : keys.get(((Expression.Ordinal) part).position()));
    }

    private static RexNode last(RelNode rows) {
        return Scalars.column(rows, Relations.width(rows) - 1);
    }
}
