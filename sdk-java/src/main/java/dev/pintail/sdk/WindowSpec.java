package dev.pintail.sdk;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Operator;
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
        return new WindowSpec(
                partitionBy,
                orderBy,
                new Expression.Frame(
                        true, bound(start, Window.unboundedPreceding()), bound(end, Window.unboundedFollowing())));
    }

    /** The rows whose sort key differs from the current one's by these amounts, both included. */
    public WindowSpec rangeBetween(long start, long end) {
        return new WindowSpec(
                partitionBy,
                orderBy,
                new Expression.Frame(
                        false, bound(start, Window.unboundedPreceding()), bound(end, Window.unboundedFollowing())));
    }

    Expression over(Expression.Call function) {
        return new Expression.Over(function, partitionBy, orderBy, frame);
    }

    private static @Nullable Long bound(long distance, long unbounded) {
        return distance == unbounded ? null : distance;
    }
}
