package dev.pintail.planner.subquery;

import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexVisitor;
import org.apache.calcite.rex.RexVisitorImpl;
import org.apache.calcite.util.ImmutableBitSet;

/** Finds and replaces a subquery's references to the query that encloses it. */
public final class OuterColumns {
    private OuterColumns() {}

    public static ImmutableBitSet usedBy(RelNode query) {
        return usedBy(Relations.tree(query).stream()
                .flatMap(node -> Relations.expressions(node).stream())
                .toList());
    }

    public static ImmutableBitSet usedBy(List<RexNode> expressions) {
        ImmutableBitSet.Builder used = ImmutableBitSet.builder();
        RexVisitor<Boolean> finder = new RexVisitorImpl<>(true) {
            @Override
            public Boolean visitDynamicParam(RexDynamicParam column) {
                used.set(column.getIndex());
                return true;
            }
        };
        expressions.forEach(expression -> expression.accept(finder));
        return used.build();
    }

    static boolean occurIn(RexNode expression) {
        return !usedBy(List.of(expression)).isEmpty();
    }

    /** Restates expressions on a joined row, given where the subquery's and the outer columns are in it. */
    static List<RexNode> bind(List<RexNode> expressions, IntUnaryOperator inner, IntUnaryOperator outer) {
        return replacing(column -> new RexInputRef(outer.applyAsInt(column.getIndex()), column.getType()))
                .apply(Scalars.renumber(expressions, inner));
    }

    static RelNode renumber(RelNode query, IntUnaryOperator position) {
        return Relations.mapInputs(query, input -> renumber(input, position))
                .accept(replacing(
                        column -> Scalars.outerColumn(position.applyAsInt(column.getIndex()), Types.of(column))));
    }

    private static RexShuttle replacing(Function<RexDynamicParam, RexNode> replacement) {
        return new RexShuttle() {
            @Override
            public RexNode visitDynamicParam(RexDynamicParam column) {
                return replacement.apply(column);
            }
        };
    }
}
