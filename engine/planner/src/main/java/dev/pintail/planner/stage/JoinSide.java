package dev.pintail.planner.stage;

import java.util.List;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;

/** One input of a join, and its keys. */
record JoinSide(Placed rows, List<RexNode> keys, boolean isLeft) {
    /** A join never broadcasts a side whose rows it must account for, since each task would do so again. */
    boolean canBroadcast(JoinRelType type) {
        return type == JoinRelType.INNER || (!isLeft && type != JoinRelType.FULL);
    }

    Distribution hashedOn(List<Integer> positions) {
        return Distribution.by(positions.stream().map(keys::get).toList());
    }
}
