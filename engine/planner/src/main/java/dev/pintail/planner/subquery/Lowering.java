package dev.pintail.planner.subquery;

import dev.pintail.functions.Catalogue;
import dev.pintail.planner.algebra.Extended;
import dev.pintail.planner.algebra.FunctionOperator;
import dev.pintail.planner.algebra.Hazards;
import dev.pintail.planner.algebra.PartitionSummary;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Shared;
import dev.pintail.planner.algebra.UserOperator;
import dev.pintail.planner.algebra.WindowOperator;
import dev.pintail.protocol.type.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Builds filters and projections from expressions that may hold more than those can evaluate. Each subquery, window
 * function and user's function first becomes a column of the input. So does each random draw, so that an expression that
 * is repeated, as by an alias or BETWEEN, has one value.
 */
public final class Lowering {
    private static final RexNode ALWAYS = Scalars.and(List.of());

    private static final Set<String> CHOOSE_BY_NULL = Set.of("coalesce", "nvl", "ifnull", "nvl2");

    private final Subqueries rows;
    private final Map<RexNode, RexNode> columns = new HashMap<>();

    /**
     * Whether an expression is under NOT. In Spark, IN is never null: where nulls leave it unknown, both it and its negation
     * are false.
     */
    private enum Polarity {
        PLAIN,
        NEGATED
    }

    private Lowering(RelNode input, List<RexNode> expressions) {
        this.rows = new Subqueries(input, expressions);
    }

    /** Whether the expression holds a subquery, a user's function or a seeded draw. */
    public static boolean isNeededFor(RexNode expression) {
        return Subquery.occursIn(expression)
                || UserOperator.occursIn(expression)
                || Scalars.hasCall(expression, Lowering::isSeededDraw);
    }

    private static boolean isSeededDraw(RexCall call) {
        return Catalogue.goesByPosition(
                FunctionOperator.functionOf(call), call.getOperands().size());
    }

    public static RelNode project(RelNode input, List<RexNode> outputs) {
        Lowering lowering = new Lowering(input, outputs);
        List<RexNode> plain = lowering.lower(outputs);
        return Relations.project(lowering.rows.relation(), plain);
    }

    /** The input with more columns after its own. */
    public static RelNode extend(RelNode input, List<RexNode> more) {
        return project(
                input,
                Stream.concat(Scalars.columns(input).stream(), more.stream()).toList());
    }

    /** Joins each row of the input to the rows that a query on its columns gives for it. */
    public static RelNode lateral(RelNode input, RelNode query, JoinRelType type) {
        if (RowExpansion.describes(query) && (type == JoinRelType.INNER || Relations.hasOneRow(query))) {
            return RowExpansion.apply(input, query);
        }
        RelNode rows = Subquery.once(input);
        return Relations.select(
                new Decorrelator(rows, rows, query).join(query, type),
                ImmutableBitSet.range(Relations.width(rows) + Relations.width(query))
                        .asList());
    }

    /** Applies the cheapest conditions first, so that the costly ones are asked about as few rows as can be. */
    public static RelNode filter(RelNode input, RexNode condition) {
        List<RexNode> conditions = guarded(RelOptUtil.conjunctions(condition));
        Predicate<RexNode> simple = part -> !isNeededFor(part) && RexUtil.isDeterministic(part);
        Lowering lowering = new Lowering(
                Relations.filter(input, conditions.stream().filter(simple).toList()), conditions);
        List<RexNode> rest = new ArrayList<>();
        for (RexNode part : conditions) {
            if (!simple.test(part) && !lowering.rows.keepByJoin(part, lowering::lower)) {
                rest.add(part);
            }
        }
        List<RexNode> plain = lowering.lower(List.of(Scalars.and(rest)));
        return Relations.project(Relations.filter(lowering.rows.relation(), plain), Scalars.columns(input));
    }

    /** Ties each condition that can fail to the earlier ones that would otherwise be applied after it. */
    private static List<RexNode> guarded(List<RexNode> conditions) {
        List<RexNode> guards = new ArrayList<>();
        List<RexNode> guarded = new ArrayList<>();
        for (RexNode part : conditions) {
            boolean waits = !guards.isEmpty() && !isNeededFor(part) && Hazards.rejectsValues(part);
            guarded.add(
                    waits
                            ? Scalars.when(
                                    List.of(Scalars.and(guards), part, Scalars.literal(Primitive.BOOLEAN, "false")))
                            : part);
            if (UserOperator.occursIn(part) || (part.isA(SqlKind.BINARY_COMPARISON) && Subquery.occursIn(part))) {
                guards.add(part);
            }
        }
        return guarded;
    }

    private List<RexNode> lower(List<RexNode> expressions) {
        return expressions.stream()
                .map(expression -> lower(expression, Polarity.PLAIN, ALWAYS))
                .toList();
    }

    /** The guard is true for the rows on which Spark would evaluate the expression. */
    private RexNode lower(RexNode expression, Polarity polarity, RexNode guard) {
        if (!(expression instanceof RexCall call)) {
            return expression;
        }
        RexCall lowered = call.clone(call.getType(), operands(call, polarity, guard));
        Optional<Subquery> subquery = Subquery.of(call);
        if (subquery.isPresent() && subquery.get().givenOperands() > 0) {
            return lower(withColumns(subquery.get(), lowered), polarity, guard);
        }
        if (subquery.isPresent()) {
            RexNode value = columns.computeIfAbsent(lowered, _ -> rows.valueOf(subquery.get(), lowered.getOperands()));
            return subquery.get().form() == Subquery.Form.IN && polarity == Polarity.NEGATED
                    ? Scalars.or(List.of(
                            value,
                            rows.unknown(lowered.getOperands(), subquery.get().query())))
                    : value;
        }
        return switch (call.getOperator()) {
            case PartitionSummary summary ->
                column(
                        lowered,
                        (input, _) -> summary.added(
                                OuterColumns.usedBy(input).isEmpty() ? new Shared(input, List.of()) : input, lowered));
            case WindowOperator _ -> column(lowered, Extended::withWindow);
            case UserOperator _ ->
                column(
                        withGuard(lowered, guard),
                        (input, guarded) -> new Extended(input, Extended.Kind.USER_FUNCTION, List.of(guarded)));
            case FunctionOperator _
            when isSeededDraw(call) ->
                column(lowered, (input, value) -> new Extended(input, Extended.Kind.POSITION, List.of(value)));
            case SqlOperator draw
            when !draw.isDeterministic() -> column(lowered, (input, value) -> Relations.extend(input, List.of(value)));
            default -> lowered;
        };
    }

    /** A subquery of a SQL function as any other is: on columns, which the function's arguments now become. */
    private RexNode withColumns(Subquery subquery, RexCall call) {
        return columns.computeIfAbsent(call, _ -> {
            List<RexNode> operands = new ArrayList<>(call.getOperands());
            operands.subList(operands.size() - subquery.givenOperands(), operands.size())
                    .replaceAll(rows::held);
            return subquery.given(List.of(), operands);
        });
    }

    private List<RexNode> operands(RexCall call, Polarity polarity, RexNode guard) {
        Polarity below = switch (call.getKind()) {
            case AND, OR -> polarity;
            case NOT -> polarity == Polarity.PLAIN ? Polarity.NEGATED : Polarity.PLAIN;
            default -> Polarity.PLAIN;
        };
        boolean chooses = (call.isA(Set.of(SqlKind.AND, SqlKind.OR, SqlKind.CASE))
                        || CHOOSE_BY_NULL.contains(FunctionOperator.functionOf(call)))
                && UserOperator.occursIn(call);
        List<RexNode> operands = new ArrayList<>();
        for (RexNode operand : call.getOperands()) {
            RexNode reached = call.getOperator() instanceof WindowOperator ? ALWAYS : guard;
            operands.add(lower(
                    operand, below, chooses ? Scalars.and(List.of(guard, reaches(call, operands))) : reached));
        }
        return operands;
    }

    /** When the next operand of a call that chooses among them is evaluated, given those before it. */
    private static RexNode reaches(RexCall call, List<RexNode> earlier) {
        if (FunctionOperator.functionOf(call).equals("nvl2") && !earlier.isEmpty()) {
            return Scalars.test(
                    earlier.size() == 1 ? SqlStdOperatorTable.IS_NOT_NULL : SqlStdOperatorTable.IS_NULL,
                    earlier.getFirst());
        }
        if (!call.isA(SqlKind.CASE)) {
            SqlOperator undecided = switch (call.getKind()) {
                case AND -> SqlStdOperatorTable.IS_NOT_FALSE;
                case OR -> SqlStdOperatorTable.IS_NOT_TRUE;
                default -> SqlStdOperatorTable.IS_NULL;
            };
            return Scalars.and(earlier.stream()
                    .map(operand -> Scalars.test(undecided, operand))
                    .toList());
        }
        return Scalars.and(IntStream.range(0, earlier.size())
                .filter(i -> i % 2 == 0)
                .mapToObj(i -> i == earlier.size() - 1
                        ? earlier.get(i)
                        : Scalars.test(SqlStdOperatorTable.IS_NOT_TRUE, earlier.get(i)))
                .toList());
    }

    private static RexNode withGuard(RexCall call, RexNode guard) {
        Stream<RexNode> arguments = call.getOperands().stream().map(argument -> Hazards.onlyIf(guard, argument));
        return call.clone(
                call.getType(), Stream.concat(arguments, Stream.of(guard)).toList());
    }

    private RexNode column(RexNode call, BiFunction<RelNode, RexNode, RelNode> add) {
        return columns.computeIfAbsent(call, _ -> rows.addColumn(input -> add.apply(input, call)));
    }
}
