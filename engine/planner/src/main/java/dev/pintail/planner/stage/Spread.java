package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** How the rows of a part of a fragment lie among the tasks that will run it. */
sealed interface Spread {
    /** There is one task. */
    record Single() implements Spread {}

    /** Any row may be in any task. */
    record Anywhere() implements Spread {}

    /**
     * Each task has the rows of some hash partitions.
     *
     * @param keys for each key that was hashed, the expressions that now have its value
     */
    record Hashed(List<Set<RexNode>> keys) implements Spread {
        static Hashed on(List<RexNode> keys) {
            return new Hashed(keys.stream().map(Set::of).toList());
        }
    }

    /**
     * Which of the wanted keys, in order, the rows are hashed on. Rows that agree on all wanted keys are then in one task.
     */
    default Optional<List<Integer>> hashedWithin(List<RexNode> wanted) {
        if (!(this instanceof Hashed hashed)) {
            return Optional.empty();
        }
        List<Integer> positions = hashed.keys().stream()
                .flatMap(equal -> IntStream.range(0, wanted.size())
                        .filter(i -> equal.contains(wanted.get(i)))
                        .limit(1)
                        .boxed())
                .toList();
        return positions.size() == hashed.keys().size() ? Optional.of(positions) : Optional.empty();
    }

    /** The same spread, in terms of the columns that these expressions become. */
    default Spread through(List<RexNode> outputs) {
        if (!(this instanceof Hashed hashed)) {
            return this;
        }
        List<Set<RexNode>> keys = hashed.keys().stream()
                .map(equal -> IntStream.range(0, outputs.size())
                        .filter(i -> equal.contains(outputs.get(i)))
                        .mapToObj(i -> Scalars.column(i, Types.of(outputs.get(i))))
                        .collect(Collectors.toSet()))
                .toList();
        return keys.stream().anyMatch(Set::isEmpty) ? new Anywhere() : new Hashed(keys);
    }
}
