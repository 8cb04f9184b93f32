package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.Ordered;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** How an exchange divides rows among partitions. */
sealed interface Distribution {
    /** All in one partition. */
    record Together() implements Distribution {}

    /** By the hash of the keys, into the number of partitions that all of the job's joins and aggregates use. */
    record ByHash(List<RexNode> keys) implements Distribution {}

    /** In order, with a partition between each two bounds. */
    record ByRange(List<Ordered.Key> order, List<String> bounds) implements Distribution {}

    /** Into the user's number of partitions, by the hash of the keys or, with none, evenly. */
    record Exactly(int partitions, List<RexNode> keys) implements Distribution {}

    /** Each task's rows stay together and in order, to be read more than once. */
    record AsTheyAre() implements Distribution {}

    /** By these keys, or together if there are none. */
    static Distribution by(List<RexNode> keys) {
        return keys.isEmpty() ? new Together() : new ByHash(keys);
    }
}
