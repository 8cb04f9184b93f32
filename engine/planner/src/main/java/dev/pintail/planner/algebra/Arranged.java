package dev.pintail.planner.algebra;

import dev.pintail.protocol.error.Origin;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;

/** The same rows, in the partitions or the order that the user asked for. */
public final class Arranged extends SingleRel implements Located {
    private final Arrangement arrangement;
    private final List<Origin> origins;

    /** What is asked. */
    public sealed interface Arrangement {
        /** The columns that it goes by. */
        default List<Integer> columns() {
            return List.of();
        }

        /** The same, with those columns at other positions. */
        default Arrangement renumbered(IntUnaryOperator position) {
            return this;
        }
    }

    /** By the hash of the columns or, with none, evenly; into exactly so many partitions, if a number is given. */
    public record Repartition(List<Integer> columns, OptionalInt partitions) implements Arrangement {
        @Override
        public Arrangement renumbered(IntUnaryOperator position) {
            return new Repartition(columns.stream().map(position::applyAsInt).toList(), partitions);
        }
    }

    /** By ascending ranges of the columns; into at most so many partitions, if a number is given. */
    public record Ranges(List<Integer> columns, OptionalInt partitions) implements Arrangement {
        @Override
        public Arrangement renumbered(IntUnaryOperator position) {
            return new Ranges(columns.stream().map(position::applyAsInt).toList(), partitions);
        }
    }

    /** In at most so many partitions. */
    public record Coalesce(int partitions) implements Arrangement {}

    /** Sorted within each partition. */
    public record LocalSort(List<Ordered.Key> keys) implements Arrangement {
        @Override
        public List<Integer> columns() {
            return keys.stream().map(Ordered.Key::column).toList();
        }

        @Override
        public Arrangement renumbered(IntUnaryOperator position) {
            return new LocalSort(
                    keys.stream().map(key -> key.renumbered(position)).toList());
        }
    }

    public Arranged(RelNode input, Arrangement arrangement) {
        this(input, arrangement, List.of());
    }

    private Arranged(RelNode input, Arrangement arrangement, List<Origin> origins) {
        super(Relations.CLUSTER, Relations.TRAITS, input);
        this.arrangement = arrangement;
        this.origins = origins;
    }

    public Arrangement arrangement() {
        return arrangement;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Arranged(inputs.getFirst(), arrangement, origins);
    }

    @Override
    public List<Origin> origins() {
        return origins;
    }

    @Override
    public RelNode at(List<Origin> origins) {
        return new Arranged(input, arrangement, origins);
    }
}
