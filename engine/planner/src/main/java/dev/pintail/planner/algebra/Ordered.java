package dev.pintail.planner.algebra;

import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.Origin;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;

/** A sort, a limit, or both: a top-N. */
public final class Ordered extends SingleRel implements Located {
    /** The count when there is no limit. */
    public static final long ALL = Long.MAX_VALUE;

    private final List<Key> keys;
    private final long offset;
    private final long count;
    private final List<Origin> origins;

    /** One level of the order. */
    public record Key(int column, boolean descending, boolean nullsFirst) {
        public static Key of(int column, Operator.SortKey key) {
            return new Key(column, key.descending(), Objects.requireNonNullElse(key.nullsFirst(), !key.descending()));
        }

        public Key renumbered(IntUnaryOperator position) {
            return new Key(position.applyAsInt(column), descending, nullsFirst);
        }

        /** As the kernel spells it. */
        public String direction() {
            return (descending ? "DESC" : "ASC") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
        }
    }

    public Ordered(RelNode input, List<Key> keys, long offset, long count) {
        this(input, keys, offset, count, List.of());
    }

    private Ordered(RelNode input, List<Key> keys, long offset, long count, List<Origin> origins) {
        super(Relations.CLUSTER, Relations.TRAITS, input);
        this.keys = keys;
        this.offset = offset;
        this.count = count;
        this.origins = origins;
    }

    public List<Key> keys() {
        return keys;
    }

    public long offset() {
        return offset;
    }

    public long count() {
        return count;
    }

    public boolean limits() {
        return offset > 0 || count != ALL;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Ordered(inputs.getFirst(), keys, offset, count, origins);
    }

    @Override
    public List<Origin> origins() {
        return origins;
    }

    @Override
    public RelNode at(List<Origin> origins) {
        return new Ordered(input, keys, offset, count, origins);
    }
}
