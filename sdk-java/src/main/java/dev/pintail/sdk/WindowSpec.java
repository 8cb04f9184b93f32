package dev.pintail.sdk;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a window function sees. It is immutable. Without a frame they are the whole partition or, if it is
 * ordered, those up to the current row's last peer.
 */
public final class WindowSpec {
    static final WindowSpec ALL_ROWS = new WindowSpec(List.of(), List.of(), null);

    private final List<Expression> partitionBy;
    private final List<Operator.SortKey> orderBy;
    private final Expression.@Nullable Frame frame;

    private WindowSpec(List<Expression> partitionBy, List<Operator.SortKey> orderBy, Expression.@Nullable Frame frame) {
        this.partitionBy = partitionBy;
        this.orderBy = orderBy;
        this.frame = frame;
    }

    public WindowSpec partitionBy(Column... keys) {
        return new WindowSpec(Arguments.values(keys), orderBy, frame);
    }

    public WindowSpec partitionBy(String key, String... more) {
        return partitionBy(Arguments.columns(key, more));
    }

    public WindowSpec orderBy(Column... keys) {
        return new WindowSpec(partitionBy, Arguments.sortKeys(keys), frame);
    }

    public WindowSpec orderBy(String key, String... more) {
        return orderBy(Arguments.columns(key, more));
    }

    /** The rows at these distances from the current one, both included. Earlier rows are at negative distances. */
    public WindowSpec rowsBetween(long start, long end) {
        return new WindowSpec(partitionBy, orderBy, new Expression.Frame(true, edge(start), edge(end)));
    }

    /** The rows whose sort key differs from the current one's by these amounts, both included. */
    public WindowSpec rangeBetween(long start, long end) {
        return new WindowSpec(partitionBy, orderBy, new Expression.Frame(false, edge(start), edge(end)));
    }

    Expression over(Expression.Call function) {
        return new Expression.Over(function, partitionBy, orderBy, frame);
    }

    private static Expression.Frame.Edge edge(long distance) {
        if (distance == 0) {
            return Expression.Frame.Edge.CURRENT;
        }
        Expression.Frame.Side side = distance < 0 ? Expression.Frame.Side.PRECEDING : Expression.Frame.Side.FOLLOWING;
        if (distance == Window.unboundedPreceding() || distance == Window.unboundedFollowing()) {
            return new Expression.Frame.Edge(side, null);
        }
        long size = Math.abs(distance);
        DataType type = size > Integer.MAX_VALUE ? Primitive.BIGINT : Primitive.INT;
        return new Expression.Frame.Edge(side, new Expression.Literal(type, Long.toString(size)));
    }
}
