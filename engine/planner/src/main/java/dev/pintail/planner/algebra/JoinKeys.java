package dev.pintail.planner.algebra;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A join's condition, split into equalities that rows can be hashed on and the rest.
 *
 * @param left expressions on the left input's columns
 * @param right their partners, on the right input's columns
 * @param nullSafe the positions of the pairs in which null matches null
 * @param rest conditions on the joined row
 */
public record JoinKeys(List<RexNode> left, List<RexNode> right, Set<Integer> nullSafe, List<RexNode> rest) {
    public static JoinKeys of(Join join) {
        return of(join.getCondition(), Relations.width(join.getLeft()));
    }

    /** Splits a condition on a joined row whose first so many columns are the left input's. */
    public static JoinKeys of(RexNode whole, int width) {
        JoinKeys keys = new JoinKeys(new ArrayList<>(), new ArrayList<>(), new HashSet<>(), new ArrayList<>());
        for (RexNode condition : RelOptUtil.conjunctions(whole)) {
            Optional<Equality> pair = Equality.between(
                    condition,
                    side -> uses(side, columns -> columns.length() <= width),
                    side -> uses(side, columns -> columns.nth(0) >= width));
            if (pair.isEmpty()) {
                keys.rest.add(condition);
                continue;
            }
            if (pair.get().nullSafe()) {
                keys.nullSafe.add(keys.left.size());
            }
            keys.left.add(pair.get().first());
            keys.right.add(RexUtil.shift(pair.get().second(), -width));
        }
        return keys;
    }

    private static boolean uses(RexNode expression, Predicate<ImmutableBitSet> test) {
        ImmutableBitSet columns = Scalars.columnsUsed(List.of(expression));
        return !columns.isEmpty() && test.test(columns);
    }

    public boolean isEmpty() {
        return left.isEmpty();
    }
}
