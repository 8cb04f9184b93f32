package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.Ordered;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** How an exchange divides rows among partitions. */
sealed interface Distribution {
    /** All in one partition. */
    record Together() implements Distribution {}

    /** By the hash of the keys. */
    record ByHash(List<RexNode> keys) implements Distribution {}

    /** In order, with a partition between each two bounds. */
    record ByRange(List<Ordered.Key> order, List<String> bounds) implements Distribution {}

    /** By these keys, or together if there are none. */
    static Distribution by(List<RexNode> keys) {
        return keys.isEmpty() ? new Together() : new ByHash(keys);
    }
}
