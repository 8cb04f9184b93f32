package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Extended;
import dev.pintail.planner.algebra.Hinted;
import dev.pintail.planner.algebra.PreviousLevel;
import dev.pintail.planner.algebra.Recursive;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;

/** Resolves recursive queries. Each goes by the id of its anchor's node. */
final class Recursions {
    /** The anchors of the recursions whose steps are being resolved. */
    private final Map<Integer, Relation> open = new HashMap<>();

    Relation resolve(Operator.Recursion recursion, Relation anchor, Supplier<Relation> stepResolver) {
        open.put(recursion.anchor(), anchor);
        RelNode step = stepResolver.get().visible();
        open.remove(recursion.anchor());
        if (Relations.withShared(List.of(step)).stream()
                .anyMatch(node -> node instanceof Extended drawn && drawn.kind() == Extended.Kind.POSITION)) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "Pintail does not support a seeded random draw in a recursive query, since each level would repeat it");
        }
        RelNode first = anchor.visible();
        if (Relations.width(first) != Relations.width(step)) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY,
                    "The two sides of UNION have %d and %d columns"
                            .formatted(Relations.width(first), Relations.width(step)));
        }
        List<RexNode> columns = new ArrayList<>();
        for (String name : anchor.columnNames()) {
            columns.add(fitted(name, Scalars.column(step, columns.size()), Scalars.column(first, columns.size())));
        }
        Recursive.Extent extent = new Recursive.Extent(
                orNone(recursion.levelLimit()), orNone(recursion.rowLimit()), OptionalLong.empty());
        return anchor.withRows(new Recursive(recursion.anchor(), first, Relations.project(step, columns), extent));
    }

    private static long orNone(int limit) {
        return limit < 0 ? Long.MAX_VALUE : limit;
    }

    private static RexNode fitted(String name, RexNode value, RexNode anchor) {
        RexNode widened = Scalars.cast(value, SetOperations.holding(anchor, value));
        if (!Types.of(widened).equals(Types.of(anchor))) {
            throw new PintailException(
                    ErrorCode.TYPE_MISMATCH,
                    "The column %s of a recursive query starts as %s, which cannot hold the %s of later levels: cast the first"
                            .formatted(
                                    name,
                                    Types.of(anchor).typeName(),
                                    Types.of(value).typeName()));
        }
        return widened;
    }

    Relation previousLevel(Operator.PreviousLevel reference) {
        Relation anchor = open.get(reference.anchor());
        if (anchor == null) {
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST, "Only the step of a recursion can read its previous level");
        }
        return anchor.withRows(new PreviousLevel(reference.anchor(), anchor.visible()));
    }

    /** Refuses the rows, as the input of something that would need all levels at once, if they come from a previous level. */
    void refuseIn(String place, Relation rows) {
        if (!open.isEmpty()
                && Relations.withShared(List.of(rows.node())).stream()
                        .anyMatch(node ->
                                node instanceof PreviousLevel previous && open.containsKey(previous.recursion()))) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "A recursive query cannot read itself in " + place);
        }
    }

    /** Tells each recursion whose rows all come through to the plan's that no more than so many are read. */
    static RelNode wanting(RelNode plan, long rows) {
        return switch (plan) {
            case Recursive recursive -> recursive.wanting(rows);
            case Project _, Union _, Hinted _ -> Relations.mapInputs(plan, input -> wanting(input, rows));
            case Join join
            when join.getJoinType() == JoinRelType.LEFT ->
                Relations.withInputs(join, List.of(wanting(join.getLeft(), rows), join.getRight()));
            case Join join
            when join.getJoinType() == JoinRelType.INNER && join.getCondition().isAlwaysTrue() ->
                Relations.mapInputs(join, input -> wanting(input, rows));
            default -> plan;
        };
    }
}
