package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.AccumulatorOperator;
import dev.pintail.planner.algebra.Arranged;
import dev.pintail.planner.algebra.Equality;
import dev.pintail.planner.algebra.FunctionOperator;
import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Stepped;
import dev.pintail.planner.algebra.Types;
import dev.pintail.planner.subquery.Subquery;
import dev.pintail.protocol.code.UserFunction;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Splits expressions that hold aggregate functions into an aggregate, and expressions on its result. */
final class Grouping extends RexShuttle {
    private final Relation input;
    private final GroupingSets groups;
    private final Numbering<RexNode> arguments = new Numbering<>();
    private final Numbering<Gathered> gathered = new Numbering<>();

    /** An aggregate, on columns of the rows to aggregate. */
    private record Gathered(PendingAggregate operator, List<Integer> operands) {
        boolean filtered() {
            return operands.size() > operator.arity();
        }
    }

    Grouping(Relation input, GroupingSets groups) {
        this.input = input;
        this.groups = groups;
    }

    /** The aggregate that the expressions visited so far read. */
    RelNode aggregate() {
        int keys = groups.width();
        List<Gathered> users = gathered.stream()
                .filter(call -> call.operator().target() instanceof PendingAggregate.Users)
                .toList();
        List<Gathered> builtins =
                gathered.stream().filter(call -> !users.contains(call)).toList();
        RelNode all = groups.rows(input.node(), arguments);
        if (gathered.size() == 1 && builtins.isEmpty() && !users.getFirst().filtered()) {
            return byUser(users.getFirst(), all);
        }
        RelNode rows = users.isEmpty() ? all : Subquery.once(all);
        RelNode result = Relations.aggregate(
                rows, keys, builtins.stream().map(Grouping::builtin).toList());
        for (Gathered call : users) {
            result = attach(result, byUser(call, rows));
        }
        List<Gathered> order =
                new Numbering<>(Stream.concat(builtins.stream(), users.stream()).toList());
        return Relations.select(
                result,
                Stream.concat(
                                IntStream.range(0, keys).boxed(),
                                gathered.stream().map(call -> keys + order.indexOf(call)))
                        .toList());
    }

    private static AggregateCall builtin(Gathered call) {
        PendingAggregate.Builtin target =
                (PendingAggregate.Builtin) call.operator().target();
        AccumulatorOperator.Phase phase =
                call.filtered() ? AccumulatorOperator.Phase.FILTERED_ROWS : AccumulatorOperator.Phase.ROWS;
        return AccumulatorOperator.call(target.accumulator(), phase, call.operands())
                .withDistinct(target.distinct());
    }

    /** The keys and the value: partial states in Java, a shuffle and a sort in the kernel, and the finish in Java. */
    private RelNode byUser(Gathered call, RelNode rows) {
        UserFunction.Aggregate function =
                ((PendingAggregate.Users) call.operator().target()).function();
        List<Integer> keys = ImmutableBitSet.range(groups.width()).asList();
        RelNode kept = call.filtered()
                ? Relations.filter(
                        rows, List.of(Scalars.column(rows, call.operands().getLast())))
                : rows;
        RelNode read = Relations.select(
                kept,
                Stream.concat(
                                keys.stream(),
                                call.operands().stream().limit(call.operator().arity()))
                        .toList());
        Function<DataType, List<DataType>> keysAnd =
                last -> Stream.concat(Types.of(rows).stream().limit(keys.size()), Stream.of(last))
                        .toList();
        RelNode states = new Arranged(
                new Stepped(read, function.partial(), keysAnd.apply(Primitive.BINARY)),
                new Arranged.Repartition(keys, keys.isEmpty() ? OptionalInt.of(1) : OptionalInt.empty()));
        RelNode sorted = new Arranged(
                states,
                new Arranged.LocalSort(keys.stream()
                        .map(key -> new Ordered.Key(key, false, true))
                        .toList()));
        return new Stepped(sorted, function.finish(), keysAnd.apply(function.type()));
    }

    /** Adds the last column of each group's row among the values. */
    private RelNode attach(RelNode result, RelNode values) {
        int width = Relations.width(result);
        List<RexNode> sameKeys = IntStream.range(0, groups.width())
                .mapToObj(key -> new Equality(
                                Scalars.column(result, key), RexUtil.shift(Scalars.column(values, key), width), true)
                        .toCondition())
                .toList();
        RelNode joined = Relations.join(result, values, JoinRelType.LEFT, sameKeys);
        return Relations.select(
                joined, ImmutableBitSet.range(width).set(width + groups.width()).asList());
    }

    @Override
    public RexNode visitInputRef(RexInputRef column) {
        return Scalars.column(keyPosition(column.getIndex()), Types.of(column));
    }

    @Override
    public RexNode visitCall(RexCall call) {
        int key = groups.keys().indexOf(GroupingSets.spelledAsIn(groups.keys(), call));
        if (key >= 0) {
            return Scalars.column(key, Types.of(call));
        }
        if (call.getOperator() instanceof PendingAggregate pending) {
            Gathered bound = new Gathered(
                    pending, call.getOperands().stream().map(this::columnOf).toList());
            return Scalars.column(groups.width() + gathered.positionOf(bound), Types.of(call));
        }
        if (FunctionOperator.functionOf(call).equals("grouping")) {
            return groups.grouping(call.getOperands(), Types.of(call));
        }
        return Subquery.of(call)
                .map(subquery -> subquery.regrouped(this, apply(call.getOperands())))
                .orElseGet(() -> super.visitCall(call));
    }

    private int columnOf(RexNode argument) {
        // Grouping sets fill keys with nulls, which an aggregate of a key must not see.
        return groups.sets().isEmpty() && groups.keys().contains(argument)
                ? groups.keys().indexOf(argument)
                : groups.width() + arguments.positionOf(argument);
    }

    private int keyPosition(int inputColumn) {
        RexNode column = Scalars.column(input.node(), inputColumn);
        if (!groups.keys().contains(column)) {
            String name = input.names().attributes().stream()
                    .filter(attribute -> attribute.value().equals(column))
                    .map(Attribute::name)
                    .findFirst()
                    .orElse("that explode gives");
            throw new PintailException(
                    ErrorCode.INVALID_QUERY,
                    "The column " + name + " must be in GROUP BY or inside an aggregate function");
        }
        return groups.keys().indexOf(column);
    }
}
