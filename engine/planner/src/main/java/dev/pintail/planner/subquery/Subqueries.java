package dev.pintail.planner.subquery;

import dev.pintail.functions.Accumulator;
import dev.pintail.functions.Catalogue;
import dev.pintail.functions.ScalarCall;
import dev.pintail.functions.Term;
import dev.pintail.planner.algebra.AccumulatorOperator;
import dev.pintail.planner.algebra.Equality;
import dev.pintail.planner.algebra.Hazards;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Builds filters and projections whose expressions may hold subqueries, out of plain joins. A random draw gets a column
 * too, so that an expression that is repeated, as by an alias or BETWEEN, has one value.
 */
public final class Subqueries {
    /** The relation that the expressions are about. */
    private final RelNode input;

    /** The input, with a column added for each subquery and each random draw met so far. */
    private RelNode relation;

    private final Map<RexNode, RexNode> columns = new HashMap<>();

    /**
     * Whether an expression is under NOT. In Spark, IN is never null: where nulls leave it unknown, both it and its negation
     * are false.
     */
    private enum Polarity {
        PLAIN,
        NEGATED
    }

    private Subqueries(RelNode rows, List<RexNode> expressions) {
        // Decorrelating may read the rows twice, and both readings must agree.
        this.input = expressions.stream().anyMatch(Subqueries::mayNeedDomain) ? once(rows) : rows;
        this.relation = input;
    }

    private static boolean mayNeedDomain(RexNode expression) {
        return expression instanceof RexCall call
                && (call.getOperands().stream().anyMatch(Subqueries::mayNeedDomain)
                        || Subquery.of(call)
                                .filter(subquery -> call.getOperands().size() > 1
                                        || !OuterColumns.usedBy(subquery.query())
                                                .isEmpty())
                                .isPresent());
    }

    /** The rows, computed once if computing them twice could give others. */
    static RelNode once(RelNode rows) {
        return Relations.repeatable(rows) || !OuterColumns.usedBy(rows).isEmpty() ? rows : new Shared(rows, List.of());
    }

    public static boolean occurIn(RexNode expression) {
        return Subquery.of(expression).isPresent()
                || (expression instanceof RexCall call
                        && call.getOperands().stream().anyMatch(Subqueries::occurIn));
    }

    public static RelNode project(RelNode input, List<RexNode> outputs) {
        Subqueries expansion = new Subqueries(input, outputs);
        List<RexNode> plain = expansion.expand(outputs);
        return Relations.project(expansion.relation, plain);
    }

    /** Applies the cheapest conditions first, so that each subquery is asked about as few rows as can be. */
    public static RelNode filter(RelNode input, RexNode condition) {
        List<RexNode> conditions = guarded(RelOptUtil.conjunctions(condition));
        Predicate<RexNode> simple = part -> !occurIn(part) && RexUtil.isDeterministic(part);
        Subqueries expansion = new Subqueries(
                Relations.filter(input, conditions.stream().filter(simple).toList()), conditions);
        List<RexNode> rest = new ArrayList<>();
        for (RexNode part : conditions) {
            if (!simple.test(part) && !expansion.keepByJoin(part)) {
                rest.add(part);
            }
        }
        List<RexNode> plain = expansion.expand(rest);
        return Relations.project(Relations.filter(expansion.relation, plain), Scalars.columns(input));
    }

    /** Ties each condition that can fail to the earlier ones with scalar subqueries, which would otherwise come later. */
    private static List<RexNode> guarded(List<RexNode> conditions) {
        List<RexNode> guards = new ArrayList<>();
        List<RexNode> guarded = new ArrayList<>();
        for (RexNode part : conditions) {
            boolean waits = !guards.isEmpty() && !occurIn(part) && Hazards.rejectsValues(part);
            guarded.add(
                    waits
                            ? Scalars.when(
                                    List.of(Scalars.and(guards), part, Scalars.literal(Primitive.BOOLEAN, "false")))
                            : part);
            if (part.isA(SqlKind.BINARY_COMPARISON) && occurIn(part)) {
                guards.add(part);
            }
        }
        return guarded;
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
        return expressions.stream()
                .map(expression -> expand(expression, Polarity.PLAIN))
                .toList();
    }

    private RexNode expand(RexNode expression, Polarity polarity) {
        if (!(expression instanceof RexCall call)) {
            return expression;
        }
        Polarity below = switch (call.getKind()) {
            case AND, OR -> polarity;
            case NOT -> polarity == Polarity.PLAIN ? Polarity.NEGATED : Polarity.PLAIN;
            default -> Polarity.PLAIN;
        };
        List<RexNode> operands = call.getOperands().stream()
                .map(operand -> expand(operand, below))
                .toList();
        RexCall expanded = call.clone(call.getType(), operands);
        Optional<Subquery> subquery = Subquery.of(call);
        if (subquery.isEmpty() && call.getOperator().isDeterministic()) {
            return expanded;
        }
        RexNode value = columns.computeIfAbsent(
                expanded,
                _ -> subquery.map(query -> valueOf(query, operands))
                        .orElseGet(() -> Scalars.column(addColumn(expanded), Types.of(expanded))));
        return subquery.filter(in -> in.form() == Form.IN && polarity == Polarity.NEGATED)
                .map(in -> Scalars.or(List.of(value, unknown(operands, in.query()))))
                .orElse(value);
    }

    private RexNode valueOf(Subquery subquery, List<RexNode> operands) {
        return switch (subquery.form()) {
            case SCALAR -> scalar(subquery.query());
            case EXISTS -> exists(withoutLimit(subquery.query()));
            case IN -> exists(Relations.filter(subquery.query(), equalities(operands, subquery.query())));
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

    /** Whether, for some row, nulls leave it unknown if the row equals the values. */
    private RexNode unknown(List<RexNode> values, RelNode query) {
        if (values.size() > 1) {
            RexNode equal = Scalars.and(equalities(values, query));
            return exists(Relations.filter(query, List.of(Scalars.test(SqlStdOperatorTable.IS_NULL, equal))));
        }
        List<RexNode> counts =
                append(Relations.aggregate(query, 0, List.of(count(List.of(), query), count(List.of(0), query))));
        RexNode nullMeetsRow = Scalars.and(
                List.of(Scalars.test(SqlStdOperatorTable.IS_NULL, values.getFirst()), exceeds(counts.getFirst(), 0)));
        return Scalars.or(List.of(
                nullMeetsRow, Scalars.test(SqlStdOperatorTable.LESS_THAN, counts.getLast(), counts.getFirst())));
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
        // Taking the domain from the input keeps earlier subqueries from being copied into each later one.
        boolean inInput = OuterColumns.usedBy(query).length() <= Relations.width(input);
        return new Decorrelator(relation, inInput ? input : relation, query);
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
}
