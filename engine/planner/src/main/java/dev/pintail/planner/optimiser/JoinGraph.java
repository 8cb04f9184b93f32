package dev.pintail.planner.optimiser;

import dev.pintail.planner.algebra.Hazards;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A tree of inner, semi and anti joins, and the left joins among them, flattened into inputs and the conditions among them. Columns are numbered across
 * all inputs, and a set of inputs is a bit mask.
 */
final class JoinGraph {
    private static final int MAX_INPUTS = Long.SIZE - 1;

    private final List<Member> members = new ArrayList<>();
    private final List<RexNode> conditions = new ArrayList<>();
    private final List<Integer> owners = new ArrayList<>();
    private final List<Integer> outputs;
    private int joins;

    /**
     * One input.
     *
     * @param type how it joins the others; as the right side of a semi or anti join, it only filters them
     * @param conditions those of its semi, anti or left join
     */
    record Member(RelNode plan, List<Integer> columns, JoinRelType type, List<RexNode> conditions) {}

    JoinGraph(Join root) {
        this.outputs = add(root);
    }

    static boolean canReorder(Join join) {
        return !join.getJoinType().isOuterJoin() && RexUtil.isDeterministic(join.getCondition());
    }

    List<Member> members() {
        return members;
    }

    /** The conditions of the inner joins. */
    List<RexNode> conditions() {
        return conditions;
    }

    /** The columns of the original tree, in order. */
    List<Integer> outputs() {
        return outputs;
    }

    /**
     * The members that must be joined before the expression is evaluated. For one that rejects some values, those are also
     * all that are joined to its own by safe conditions, since any of them may be what removes the bad rows.
     */
    long membersNeededBy(RexNode expression) {
        long needed = membersUsedBy(List.of(expression));
        if (!Hazards.rejectsValues(expression)) {
            return needed;
        }
        List<Long> links = Stream.concat(
                        conditions.stream(),
                        members.stream().filter(this::filtersOneMember).flatMap(member -> member.conditions().stream()))
                .filter(condition -> !Hazards.rejectsValues(condition))
                .map(condition -> membersUsedBy(List.of(condition)))
                .toList();
        for (int round = 0; round < members.size(); round++) {
            for (long link : links) {
                needed |= (link & needed) == 0 ? 0 : link;
            }
        }
        return needed;
    }

    long membersUsedBy(List<RexNode> expressions) {
        return Scalars.columnsUsed(expressions).asList().stream()
                .mapToLong(column -> 1L << owners.get(column))
                .reduce(0, (a, b) -> a | b);
    }

    /** A semi or anti join that needs several members comes after their join, and so cannot guard it. */
    private boolean filtersOneMember(Member member) {
        return Long.bitCount(membersUsedBy(member.conditions())) <= 2;
    }

    private List<Integer> add(RelNode plan) {
        if (plan instanceof Project project && Relations.onlyColumns(project.getProjects())) {
            List<Integer> columns = add(project.getInput());
            return project.getProjects().stream()
                    .map(column -> columns.get(((RexInputRef) column).getIndex()))
                    .toList();
        }
        if (!(plan instanceof Join join) || !(canReorder(join) || canWait(join)) || ++joins >= MAX_INPUTS) {
            members.add(new Member(plan, number(plan), JoinRelType.INNER, List.of()));
            return members.getLast().columns();
        }
        List<Integer> left = add(join.getLeft());
        boolean inner = join.getJoinType() == JoinRelType.INNER;
        List<Integer> right = inner ? add(join.getRight()) : number(join.getRight());
        List<Integer> both = Stream.concat(left.stream(), right.stream()).toList();
        List<RexNode> parts = Scalars.renumber(RelOptUtil.conjunctions(join.getCondition()), both::get);
        if (inner) {
            conditions.addAll(parts);
            return both;
        }
        members.add(new Member(join.getRight(), right, join.getJoinType(), parts));
        return join.getJoinType().projectsRight() ? both : left;
    }

    /** A left join keeps every row, so it gives the same before or after the joins that do not read its right side. */
    private static boolean canWait(Join join) {
        return join.getJoinType() == JoinRelType.LEFT
                && RexUtil.isDeterministic(join.getCondition())
                && !Hazards.canFail(join.getCondition());
    }

    /** Numbers the columns of the next member. */
    private List<Integer> number(RelNode plan) {
        int first = owners.size();
        owners.addAll(Collections.nCopies(Relations.width(plan), members.size()));
        return ImmutableBitSet.range(first, owners.size()).asList();
    }
}
