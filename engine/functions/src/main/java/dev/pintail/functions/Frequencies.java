package dev.pintail.functions;

import static dev.pintail.protocol.type.Primitive.BIGINT;
import static dev.pintail.protocol.type.Primitive.BOOLEAN;
import static dev.pintail.protocol.type.Primitive.DOUBLE;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Percentiles and the mode. Each task counts its distinct values, and the counts are put end to end, so a value may be
 * in the merged list once for each task. {@code WITHIN GROUP} arrives as a last argument that is true for DESC.
 */
final class Frequencies {
    /** The value at a rank, from zero, among the {@code sorted} counts. */
    private static final String AT_RANK = "struct_extract_at(list_reduce(sorted, lambda a, b: "
            + "CASE WHEN a.n > %s THEN a ELSE {'v': b.v, 'n': a.n + b.n} END), 1)";

    private static final String TOTAL = "list_sum([e.n FOR e IN sorted])";

    private static final String CONTINUOUS = let(
            "place",
            "(" + TOTAL + " - 1) * fraction",
            let(
                    "low",
                    AT_RANK.formatted("floor(place)"),
                    let(
                            "high",
                            AT_RANK.formatted("ceil(place)"),
                            "CASE WHEN low = high THEN low ELSE (ceil(place) - place) * low + (place - floor(place)) * high END")));

    private static final String DISCRETE =
            let("place", "ceil(" + TOTAL + " * fraction) - 1", AT_RANK.formatted("place"));

    /** Adds up each run of equal values, and keeps the first that has the most. */
    private static final String COMMONEST = """
            struct_extract_at(list_reduce([{'best': e.v, 'most': e.n, 'v': e.v, 'n': e.n} FOR e IN sorted], lambda a, b: {
              'best': CASE WHEN #run > a.most THEN b.v ELSE a.best END, 'most': greatest(#run, a.most), 'v': b.v, 'n': #run
            }), 1)""".replace("#run", "(b.n + CASE WHEN a.v = b.v THEN a.n ELSE 0 END)");

    private Frequencies() {}

    static void define(Registry registry) {
        registry.aggregate("median", Frequencies::median);
        registry.aggregate("percentile", Frequencies::percentile);
        registry.aggregate("percentile_cont", call -> withinGroup(call, CONTINUOUS));
        registry.aggregate("percentile_disc", call -> withinGroup(call, DISCRETE));
        registry.aggregate("mode", Frequencies::mode);
        registry.differs(
                "median percentile percentile_cont percentile_disc mode",
                "A group's distinct values must fit in memory. They cannot be used over a window.");
    }

    private static AggregateCall median(Call call) {
        call.requireSize(1);
        checkNumber(call);
        return Aggregates.finished(
                call,
                List.of(DOUBLE),
                counts(DOUBLE),
                DOUBLE,
                onSorted("ASC", let("fraction", "CAST(0.5 AS DOUBLE)", CONTINUOUS)));
    }

    private static AggregateCall percentile(Call call) {
        call.requireSize(2, 3);
        if (call.size() == 3 && !call.integer(2).equals(Optional.of(1L))) {
            throw call.unsupported("with a frequency");
        }
        return atFractions(call, "ASC", CONTINUOUS);
    }

    private static AggregateCall withinGroup(Call call, String formula) {
        call.requireSize(3);
        return atFractions(call, flag(call, 2) ? "DESC" : "ASC", formula);
    }

    private static AggregateCall atFractions(Call call, String direction, String formula) {
        checkNumber(call);
        DataType type = call.type(1) instanceof ArrayType ? new ArrayType(DOUBLE) : DOUBLE;
        List<DataType> parameters = new ArrayList<>(call.types());
        parameters.set(0, DOUBLE);
        parameters.set(1, type);
        if (!call.convertsTo(parameters)) {
            throw call.mismatch("a number, and a fraction or an array of them");
        }
        String checked = "CASE WHEN fraction BETWEEN 0 AND 1 THEN %s ELSE %s END"
                .formatted(formula, OnError.FAIL.raise(ErrorCode.INVALID_QUERY, "A percentile must be from 0 to 1"));
        String body = type == DOUBLE
                ? let("fraction", "$1", checked)
                : "list_transform($1, lambda fraction: " + checked + ")";
        Accumulator values = counts(DOUBLE);
        Accumulator fractions = Accumulators.of("fractions", type, "any_value", "$1", "any_value($0)");
        return new AggregateCall(
                parameters,
                List.of(values, fractions),
                call.as(List.of(values.type(), type), type, onSorted(direction, body)));
    }

    private static AggregateCall mode(Call call) {
        call.requireSize(1, 3);
        if (call.size() > 1) {
            // Ties go to the lowest value whether or not that is asked for.
            flag(call, 1);
        }
        DataType type = call.ordered(call.type(0));
        String direction = call.size() == 3 && flag(call, 2) ? "DESC" : "ASC";
        return Aggregates.finished(call, call.types(), counts(type), type, onSorted(direction, COMMONEST));
    }

    private static void checkNumber(Call call) {
        if (Types.isInterval(call.type(0))) {
            throw call.unsupported("of intervals");
        }
        call.number(0);
    }

    private static boolean flag(Call call, int position) {
        return call.text(position)
                .filter(_ -> call.type(position) == BOOLEAN)
                .map(NumberText::parseBoolean)
                .orElseThrow(() -> call.mismatch("a value, and the literal true or false"));
    }

    private static Accumulator counts(DataType value) {
        DataType type = new ArrayType(new StructType(List.of(new Field("v", value), new Field("n", BIGINT))));
        return new Accumulators.Defined(
                "frequencies",
                type,
                (arguments, syntax) -> Term.of(gather(arguments.getFirst().sql(), value, type, syntax), type),
                parts -> Term.of(KernelSql.cast("flatten(list(" + parts.sql() + "))", type), type));
    }

    /** NaN is counted apart, since it has no place in the order that the kernel's histogram keeps. */
    private static String gather(String column, DataType value, DataType type, Accumulator.Syntax syntax) {
        UnaryOperator<String> counted = values -> KernelSql.cast(
                "list_transform(map_entries(%s), lambda e: row(e.key, e.value))"
                        .formatted(syntax.call("histogram", values)),
                type);
        if (!Types.isFloating(value)) {
            return counted.apply(column);
        }
        String nans = syntax.call("count", "CASE WHEN isnan(%1$s) THEN %1$s END".formatted(column));
        return "list_concat(%s, CASE WHEN %s > 0 THEN %s END)"
                .formatted(
                        counted.apply("CASE WHEN NOT isnan(%1$s) THEN %1$s END".formatted(column)),
                        nans,
                        KernelSql.cast("[row('NaN', " + nans + ")]", type));
    }

    private static String onSorted(String direction, String body) {
        return "CASE WHEN len($0) > 0 THEN " + let("sorted", "list_sort($0, '" + direction + "')", body) + " END";
    }

    private static String let(String name, String value, String body) {
        return "list_transform([" + value + "], lambda " + name + ": " + body + ")[1]";
    }
}
