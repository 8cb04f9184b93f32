package dev.pintail.planner.optimiser;

import dev.pintail.planner.algebra.AccumulatorOperator;
import dev.pintail.planner.algebra.Constants;
import dev.pintail.planner.algebra.Extended;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Shared;
import dev.pintail.planner.algebra.Types;
import dev.pintail.protocol.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * An aggregate over grouping sets of which the last has every key. The other sets can be merged from that set's groups, with
 * no copy of the rows for each.
 *
 * @param keys the aggregate's keys, but for the last, which is the set's number
 */
record Rollup(Aggregate aggregate, Project rows, Extended copies, int sets, List<Key> keys) {

    /** A column of the rows that are copied, which is a key of the sets from this number on. */
    record Key(RexNode column, int firstSet) {}

    static Optional<Rollup> of(Aggregate aggregate) {
        if (!(aggregate.getInput() instanceof Project rows && rows.getInput() instanceof Extended copies)
                || aggregate.getGroupCount() < 2
                || copies.copyCount().orElse(0) < 2
                || !SplitAggregate.canMerge(aggregate)) {
            return Optional.empty();
        }
        int sets = copies.copyCount().orElseThrow();
        int number = aggregate.getGroupCount() - 1;
        RexNode numberColumn = Scalars.columns(copies).getLast();
        List<RexNode> values = rows.getProjects();
        List<RexNode> arguments = aggregate.getAggCallList().stream()
                .flatMap(call -> call.getArgList().stream().map(values::get))
                .toList();
        List<Key> keys = values.subList(0, number).stream()
                .flatMap(value -> key(value, numberColumn).stream())
                .filter(key -> key.firstSet() < sets && !key.column().equals(numberColumn))
                .toList();
        return values.get(number).equals(numberColumn)
                        && keys.size() == number
                        && Relations.onlyColumns(arguments)
                        && !arguments.contains(numberColumn)
                ? Optional.of(new Rollup(aggregate, rows, copies, sets, keys))
                : Optional.empty();
    }

    private static Optional<Key> key(RexNode value, RexNode number) {
        if (value instanceof RexInputRef) {
            return Optional.of(new Key(value, 0));
        }
        if (!(value instanceof RexCall call
                && call.isA(SqlKind.CASE)
                && call.getOperands().get(0) instanceof RexCall test
                && test.isA(SqlKind.GREATER_THAN_OR_EQUAL))) {
            return Optional.empty();
        }
        return Constants.valueOf(test.getOperands().getLast())
                .map(first -> new Key(call.getOperands().get(1), first.intValue()))
                .filter(key -> key.column() instanceof RexInputRef
                        && value.equals(Extended.fromCopy(key.firstSet(), number, key.column())));
    }

    /** The groups of the last set, without its number. */
    RelNode finest() {
        List<RexNode> columns = new ArrayList<>(keys.stream().map(Key::column).toList());
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : aggregate.getAggCallList()) {
            int first = columns.size();
            call.getArgList().forEach(argument -> columns.add(rows.getProjects().get(argument)));
            calls.add(call.withArgList(
                    ImmutableBitSet.range(first, columns.size()).asList()));
        }
        return Relations.aggregate(Relations.project(copies.getInput(), columns), keys.size(), calls);
    }

    /** The groups of all the sets, given the {@link #finest}, which are read twice. */
    RelNode from(Shared finest) {
        RexNode last = Scalars.literal(Primitive.INT, Integer.toString(sets - 1));
        List<RexNode> numbered = new ArrayList<>(Scalars.columns(finest));
        numbered.add(keys.size(), last);

        RelNode fewer = Extended.copies(finest, last);
        RexNode number = Scalars.columns(fewer).getLast();
        List<RexNode> columns = new ArrayList<>(Scalars.columns(finest));
        for (int i = 0; i < keys.size(); i++) {
            int first = keys.get(i).firstSet();
            RexNode column = columns.get(i);
            columns.set(
                    i,
                    first == sets - 1
                            ? Scalars.literal(Types.of(column), null)
                            : Extended.fromCopy(first, number, column));
        }
        columns.add(keys.size(), number);
        return LogicalUnion.create(List.of(Relations.project(finest, numbered), coarser(fewer, columns)), true);
    }

    /** A key that only the last set has is no key of the others, so that they are a rollup in their turn. */
    private RelNode coarser(RelNode fewer, List<RexNode> columns) {
        List<Integer> kept = IntStream.range(0, columns.size())
                .filter(i -> i >= keys.size() || keys.get(i).firstSet() < sets - 1)
                .boxed()
                .toList();
        RelNode groups = Relations.aggregate(
                Relations.project(fewer, kept.stream().map(columns::get).toList()),
                kept.size() - aggregate.getAggCallList().size(),
                AccumulatorOperator.merges(aggregate).stream()
                        .map(call -> Relations.renumber(call, kept::indexOf))
                        .toList());
        return Relations.project(
                groups,
                IntStream.range(0, columns.size())
                        .mapToObj(i -> kept.contains(i) ? Scalars.column(groups, kept.indexOf(i)) : columns.get(i))
                        .toList());
    }
}
