package dev.pintail.planner.analysis;

import dev.pintail.protocol.dag.Expression;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a column has been: its position in a node's output, and before that in the nodes that it came through.
 *
 * @param joins whether that node is a join
 */
record Trail(
        int node, int position, boolean joins, @Nullable Trail earlier) {

    boolean isAt(Expression.NodeColumn wanted) {
        return node == wanted.node() && position == wanted.position();
    }

    /** The place that the column went to from the wanted one, if it has been there and has moved on. */
    Optional<Trail> after(Expression.NodeColumn wanted) {
        return places().filter(place -> place.earlier != null && place.earlier.isAt(wanted))
                .findFirst();
    }

    boolean passes(int other) {
        return places().anyMatch(place -> place.node == other);
    }

    private Stream<Trail> places() {
        Stream.Builder<Trail> places = Stream.builder();
        for (Trail place = this; place != null; place = place.earlier) {
            places.add(place);
        }
        return places.build();
    }
}
