package dev.pintail.planner.subquery;

import dev.pintail.functions.Accumulator;
import dev.pintail.functions.Catalogue;
import dev.pintail.functions.ScalarCall;
import dev.pintail.functions.Term;
import dev.pintail.planner.algebra.AccumulatorOperator;
import dev.pintail.planner.algebra.Equality;
import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Shared;
import dev.pintail.planner.algebra.Types;
import dev.pintail.planner.subquery.Subquery.Form;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Builds filters and projections whose expressions may hold subqueries, out of plain joins. */
public final class Subqueries {
    /** The input, with a column added for each subquery met so far. */
    private RelNode relation;

    private Subqueries(RelNode input) {
        this.relation = input;
    }

    public static boolean occurIn(RexNode expression) {
        return Subquery.of(expression).isPresent()
                || (expression instanceof RexCall call
                        && call.getOperands().stream().anyMatch(Subqueries::occurIn));
    }

    public static RelNode project(RelNode input, List<RexNode> outputs) {
        Subqueries expansion = new Subqueries(input);
        List<RexNode> plain = expansion.expand(outputs);
        return Relations.project(expansion.relation, plain);
    }

    /** Applies the cheapest conditions first, so that each subquery is asked about as few rows as can be. */
    public static RelNode filter(RelNode input, RexNode condition) {
        List<RexNode> conditions = RelOptUtil.conjunctions(condition);
        Subqueries expansion = new Subqueries(Relations.filter(
                input, conditions.stream().filter(part -> !occurIn(part)).toList()));
        List<RexNode> rest = new ArrayList<>();
        for (RexNode part : conditions) {
            if (occurIn(part) && !expansion.keepByJoin(part)) {
                rest.add(part);
            }
        }
        List<RexNode> plain = expansion.expand(rest);
        return Relations.project(Relations.filter(expansion.relation, plain), Scalars.columns(input));
    }

    /** Applies a whole condition as a semi or anti join, if it is EXISTS, NOT EXISTS or IN. */
    private boolean keepByJoin(RexNode condition) {
        boolean negated = condition.isA(SqlKind.NOT);
        RexNode test = negated ? ((RexCall) condition).getOperands().getFirst() : condition;
        Subquery subquery = Subquery.of(test).orElse(null);
        if (subquery == null || subquery.form() == Form.SCALAR || (negated && subquery.form() == Form.IN)) {
            return false;
        }
        RelNode query = subquery.form() == Form.IN
                ? Relations.filter(
                        subquery.query(), equalities(expand(((RexCall) test).getOperands()), subquery.query()))
                : withoutLimit(subquery.query());
        relation = decorrelator(query).join(query, negated ? JoinRelType.ANTI : JoinRelType.SEMI);
        return true;
    }

    private List<RexNode> expand(List<RexNode> expressions) {
        return new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                RexCall expanded = (RexCall) super.visitCall(call);
                return Subquery.of(expanded)
                        .map(subquery -> valueOf(subquery, expanded.getOperands()))
                        .orElse(expanded);
            }
        }.apply(expressions);
    }

    private RexNode valueOf(Subquery subquery, List<RexNode> operands) {
        return switch (subquery.form()) {
            case SCALAR -> scalar(subquery.query());
            case EXISTS -> exists(withoutLimit(subquery.query()));
            case IN -> in(operands, subquery.query());
        };
    }

    private RexNode scalar(RelNode query) {
        if (Decorrelator.hasOneRow(query)) {
            return append(query).getFirst();
        }
        dev.pintail.functions.AggregateCall first = aggregate("first", Scalars.columns(query));
        List<AggregateCall> calls = new ArrayList<>(List.of(count(List.of(), query)));
        first.accumulators()
                .forEach(part -> calls.add(AccumulatorOperator.call(part, AccumulatorOperator.Phase.ROWS, List.of(0))));
        List<RexNode> values = append(Relations.aggregate(query, 0, calls));
        RexNode value = Scalars.call("first", first.finish(), values.subList(1, values.size()));
        // Checked after the join, since only the groups that an outer row asks for matter.
        return Scalars.when(List.of(exceeds(values.getFirst(), 1), tooManyRows(Types.of(value)), value));
    }

    private static RexNode tooManyRows(DataType type) {
        String sql = KernelSql.raise(
                ErrorCode.TOO_MANY_ROWS, KernelSql.string("A subquery that is used as a value gave more than one row"));
        return Scalars.call("raise", new ScalarCall(sql, List.of(), type, true, _ -> Term.of(sql, type)), List.of());
    }

    private RexNode exists(RelNode query) {
        return exceeds(
                append(Relations.aggregate(query, 0, List.of(count(List.of(), query))))
                        .getFirst(),
                0);
    }

    /** True if a row is equal; otherwise null if, for some row, nulls leave that unknown. */
    private RexNode in(List<RexNode> values, RelNode query) {
        List<RexNode> equalities = equalities(values, query);
        RexNode found = exists(Relations.filter(query, equalities));
        RexNode unknown;
        if (values.size() == 1) {
            List<RexNode> counts =
                    append(Relations.aggregate(query, 0, List.of(count(List.of(), query), count(List.of(0), query))));
            RexNode nullMeetsRow = Scalars.and(List.of(
                    Scalars.test(SqlStdOperatorTable.IS_NULL, values.getFirst()), exceeds(counts.getFirst(), 0)));
            unknown = Scalars.or(List.of(
                    nullMeetsRow, Scalars.test(SqlStdOperatorTable.LESS_THAN, counts.getLast(), counts.getFirst())));
        } else {
            unknown = exists(Relations.filter(
                    query, List.of(Scalars.test(SqlStdOperatorTable.IS_NULL, Scalars.and(equalities)))));
        }
        return Scalars.when(List.of(found, truth("true"), unknown, truth(null), truth("false")));
    }

    /** Conditions, for inside the subquery, that its columns equal these values of the outer row. */
    private List<RexNode> equalities(List<RexNode> values, RelNode query) {
        List<RexNode> equalities = new ArrayList<>();
        for (RexNode value : values) {
            int column = value instanceof RexInputRef plain ? plain.getIndex() : addColumn(value);
            RexNode inner = Scalars.column(query, equalities.size());
            equalities.add(new Equality(inner, Scalars.outerColumn(column, Types.of(value)), false).toCondition());
        }
        return equalities;
    }

    private int addColumn(RexNode value) {
        relation = Relations.extend(relation, List.of(value));
        return Relations.width(relation) - 1;
    }

    /** Adds the columns of a query that has exactly one row, and returns them. */
    private List<RexNode> append(RelNode singleRow) {
        int offset = Relations.width(relation);
        relation = decorrelator(singleRow).append(singleRow);
        return Scalars.columns(relation).subList(offset, Relations.width(relation));
    }

    private Decorrelator decorrelator(RelNode query) {
        // Decorrelating may read the outer relation twice, and both readings must agree.
        if (!Relations.repeatable(relation) && OuterColumns.usedBy(relation).isEmpty()) {
            relation = new Shared(relation, List.of());
        }
        return new Decorrelator(relation, query);
    }

    /** A limit of one row or more does not change whether there is a row. */
    private static RelNode withoutLimit(RelNode query) {
        if (query instanceof Project project) {
            return withoutLimit(project.getInput());
        }
        return query instanceof Ordered limit && limit.offset() == 0 && limit.count() > 0
                ? withoutLimit(limit.getInput())
                : query;
    }

    private static AggregateCall count(List<Integer> columns, RelNode query) {
        Accumulator count = aggregate("count", Scalars.columns(query, columns))
                .accumulators()
                .getFirst();
        return AccumulatorOperator.call(count, AccumulatorOperator.Phase.ROWS, columns);
    }

    private static dev.pintail.functions.AggregateCall aggregate(String function, List<RexNode> arguments) {
        return Catalogue.aggregate(function, Scalars.arguments(arguments)).orElseThrow();
    }

    private static RexNode exceeds(RexNode count, int bound) {
        return Scalars.test(
                SqlStdOperatorTable.GREATER_THAN, count, Scalars.literal(Primitive.BIGINT, Integer.toString(bound)));
    }

    private static RexNode truth(@Nullable String value) {
        return Scalars.literal(Primitive.BOOLEAN, value);
    }
}
