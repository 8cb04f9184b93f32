package dev.pintail.e2e.random;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the query of a seed. Wherever SQL would leave a choice of rows or of their order open, it closes it. */
public final class RandomQuery {
    private static final int DEPTH = 3;
    private static final long MOST_ROWS = 30_000;

    private final Dice dice;
    private int names;

    private RandomQuery(long seed) {
        this.dice = new Dice(seed);
    }

    /** A query of the {@link RandomTable}s. */
    public static String of(long seed) {
        RandomQuery maker = new RandomQuery(seed);
        Relation relation = maker.project(maker.relation(maker.dice.between(1, DEPTH)));
        return (maker.dice.oneIn(4) ? maker.sort(relation) : relation).sql();
    }

    private Relation relation(int depth) {
        if (depth == 0) {
            return scan();
        }
        Relation input = relation(depth - 1);
        List<Supplier<Relation>> operators = List.of(
                () -> project(input),
                () -> filter(input),
                () -> subquery(input),
                () -> subquery(input),
                () -> join(input, relation(dice.between(0, depth - 1))),
                () -> join(input, scan()),
                () -> aggregate(input),
                () -> aggregate(input),
                () -> window(input),
                () -> combine(input, relation(dice.between(0, depth - 1))),
                () -> sort(input));
        return dice.pick(operators).get();
    }

    private Relation scan() {
        RandomTable table = dice.oneIn(12)
                ? RandomTable.EMPTY
                : dice.pick(List.of(RandomTable.PLAIN, RandomTable.PLAIN, RandomTable.SMALL, RandomTable.SKEWED));
        List<Value> columns = new ArrayList<>(List.of(new Value("k", Family.INT)));
        Stream.of(Family.values())
                .filter(family -> !dice.oneIn(3))
                .forEach(family -> columns.add(new Value(family.column(), family)));
        return select("", columns, table.tableName(), table.rows());
    }

    private Relation project(Relation input) {
        Expressions expressions = over(input);
        List<Value> kept =
                input.columns().stream().filter(column -> !dice.oneIn(3)).toList();
        List<Value> computed = dice.some(2, 5, () -> expressions.scalar(dice.between(1, DEPTH)));
        if (!dice.oneIn(10)) {
            return select("", concat(kept, computed), input.from(), input.rows());
        }
        // Which of two equal zeros stands for both is open, and Spark's choice depends on whether it has proved the
        // value constant.
        return select(
                "DISTINCT ",
                concat(kept, computed.stream().map(Value::canonical).toList()),
                input.from(),
                input.rows());
    }

    private Relation filter(Relation input) {
        String condition = over(input).condition();
        return where(
                input,
                dice.oneIn(2) ? condition : condition + " OR " + over(input).condition());
    }

    private Relation where(Relation input, String condition) {
        return select("", input.columns(), input.from() + " WHERE " + condition, input.rows());
    }

    private Relation subquery(Relation input) {
        Relation inner = dice.oneIn(3) ? filter(scan()) : scan();
        String source = " FROM " + inner.from() + (dice.oneIn(4) ? "" : " WHERE " + equality(input, inner));
        Value aggregate = over(inner).aggregate();
        Value scalar = new Value("(SELECT " + aggregate.sql() + source + ")", aggregate.family()).canonical();
        if (dice.oneIn(3)) {
            return select("", concat(input.columns(), List.of(scalar)), input.from(), input.rows());
        }
        Value probe = over(input).column();
        String not = dice.pick("", "NOT ");
        String condition = dice.pick(
                not + "EXISTS (SELECT 1 FROM " + inner.from() + " WHERE " + link(input, inner) + ")",
                probe.sql() + " " + not + "IN (SELECT "
                        + over(inner).scalar(probe.family(), 1).sql() + source + ")",
                over(input).scalar(scalar.family(), 0).sql() + dice.pick(" < ", " = ", " >= ") + scalar.sql());
        return where(input, dice.oneIn(4) ? condition + " OR " + over(input).condition() : condition);
    }

    private Relation join(Relation left, Relation right) {
        long rows = (left.rows() + 1) * (right.rows() + 1);
        String kind = rows > MOST_ROWS || dice.oneIn(4)
                ? dice.pick("LEFT SEMI", "LEFT ANTI")
                : dice.pick("INNER", "INNER", "LEFT", "RIGHT", "FULL");
        String from = left.from() + " " + kind + " JOIN " + right.from() + " ON " + link(left, right);
        return kind.startsWith("LEFT ")
                ? select("", left.columns(), from, left.rows())
                : select("", concat(left.columns(), right.columns()), from, rows);
    }

    private String link(Relation left, Relation right) {
        String other = new Expressions(dice, concat(left.columns(), right.columns())).condition();
        String equality = equality(left, right);
        return dice.pick(
                equality, equality, equality + " AND " + other, equality + " AND " + equality(left, right), other);
    }

    private String equality(Relation left, Relation right) {
        Value key = dice.oneIn(2) ? left.columns().get(0) : over(left).column();
        return key.sql()
                + (dice.oneIn(5) ? " <=> " : " = ")
                + over(right).scalar(key.family(), dice.between(0, 3) / 3).sql();
    }

    private Relation aggregate(Relation input) {
        Expressions expressions = over(input);
        List<Value> keys =
                dice.some(0, 2, expressions::column).stream().distinct().toList();
        List<Value> outputs = concat(keys, dice.some(1, 4, () -> {
            Value call = dice.oneIn(5) ? expressions.groupAggregate() : expressions.aggregate();
            String filter = dice.oneIn(6) ? " FILTER (WHERE " + expressions.condition() + ")" : "";
            return new Value(call.sql() + filter, call.family()).canonical();
        }));
        String grouping = keys.isEmpty()
                ? ""
                : " GROUP BY "
                        + dice.pick("%s", "%s", "%s", "ROLLUP (%s)", "CUBE (%s)")
                                .formatted(Value.list(keys));
        String having = dice.oneIn(5) ? " HAVING count(*) > " + dice.between(0, 2) : "";
        return select("", outputs, input.from() + grouping + having, keys.isEmpty() ? 1 : 4 * input.rows());
    }

    /** Only one call depends on the order of equal rows, since two could pair their values in any way. */
    private Relation window(Relation original) {
        Relation input = canonical(original);
        Expressions expressions = over(input);
        String partition =
                dice.oneIn(4) ? "" : "PARTITION BY " + expressions.column().sql() + " ";
        String byOne = partition + "ORDER BY " + direction(expressions.column());
        String byAll = partition + "ORDER BY " + totalOrder(input);
        String rows = " ROWS BETWEEN " + dice.pick("UNBOUNDED PRECEDING", "2 PRECEDING", "CURRENT ROW") + " AND "
                + dice.pick("CURRENT ROW", "1 FOLLOWING", "UNBOUNDED FOLLOWING");
        List<Value> calls = List.of(
                windowed(expressions.aggregate(), dice.pick(partition, byOne)),
                windowed(
                        dice.oneIn(2)
                                ? new Value(dice.pick("rank()", "dense_rank()"), Family.INT)
                                : new Value(dice.pick("percent_rank()", "cume_dist()"), Family.DOUBLE),
                        byOne),
                dice.oneIn(2)
                        ? windowed(expressions.positional(), byAll)
                        : windowed(expressions.aggregate(), byAll + rows));
        return select("", concat(input.columns(), calls), input.from(), input.rows());
    }

    private static Value windowed(Value call, String window) {
        return new Value(call.sql() + " OVER (" + window + ")", call.family()).canonical();
    }

    private Relation combine(Relation left, Relation right) {
        List<Value> chosen = dice.some(1, 3, over(left)::column);
        Relation first = select("", chosen, left.from(), left.rows());
        List<Value> matching = chosen.stream()
                .map(column -> over(right).scalar(column.family(), dice.between(0, 1)))
                .toList();
        String operator = dice.pick(" UNION ", " UNION ", " INTERSECT ", " EXCEPT ") + dice.pick("", "ALL ");
        return new Relation(
                first.sql()
                        + operator
                        + select("", matching, right.from(), right.rows()).sql(),
                first.columns(),
                left.rows() + right.rows());
    }

    private Relation sort(Relation original) {
        Relation input = canonical(original);
        String limit = dice.pick("", " LIMIT 5", " LIMIT 20", " LIMIT 10 OFFSET 3");
        return new Relation(input.sql() + " ORDER BY " + totalOrder(input) + limit, input.columns(), input.rows());
    }

    private String totalOrder(Relation input) {
        return concat(List.of(over(input).column()), input.columns()).stream()
                .distinct()
                .map(this::direction)
                .collect(Collectors.joining(", "));
    }

    private String direction(Value key) {
        return key.sql() + dice.pick("", "", " DESC", " NULLS LAST", " DESC NULLS FIRST");
    }

    private Relation canonical(Relation input) {
        return select("", input.columns().stream().map(Value::canonical).toList(), input.from(), input.rows());
    }

    private Relation select(String quantifier, List<Value> outputs, String from, long rows) {
        List<Value> columns = outputs.stream()
                .map(output -> new Value("c" + ++names, output.family()))
                .toList();
        String list = IntStream.range(0, outputs.size())
                .mapToObj(index ->
                        outputs.get(index).sql() + " AS " + columns.get(index).sql())
                .collect(Collectors.joining(", "));
        return new Relation("SELECT " + quantifier + list + " FROM " + from, columns, rows);
    }

    private Expressions over(Relation input) {
        return new Expressions(dice, input.columns());
    }

    private static List<Value> concat(List<Value> first, List<Value> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
