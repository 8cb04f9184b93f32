package dev.pintail.planner.analysis;

import dev.pintail.protocol.dag.Expression;
import org.jspecify.annotations.Nullable;

/**
 * Where a column has been: its position in a node's output, and before that in the nodes that it came through.
 *
 * @param joins whether that node is a join
 */
record Trail(
        int node, int position, boolean joins, @Nullable Trail earlier) {
    /** How a column is related to the one that a DataFrame asked for. */
    enum Match {
        /** It is that column, and that DataFrame was itself a side of a join. */
        JOINED,
        DERIVED,
        NONE
    }

    boolean isAt(Expression.NodeColumn wanted) {
        return node == wanted.node() && position == wanted.position();
    }

    Match match(Expression.NodeColumn wanted) {
        for (Trail later = this; later.earlier != null; later = later.earlier) {
            if (later.earlier.isAt(wanted)) {
                return later.joins ? Match.JOINED : Match.DERIVED;
            }
        }
        return Match.NONE;
    }
}
