package dev.pintail.planner.analysis;

import dev.pintail.functions.Accumulator;
import dev.pintail.functions.Catalogue;
import dev.pintail.functions.ScalarCall;
import dev.pintail.functions.Term;
import dev.pintail.planner.algebra.Constants;
import dev.pintail.planner.algebra.FunctionOperator;
import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import dev.pintail.planner.algebra.WindowOperator;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Expression.Frame;
import dev.pintail.protocol.dag.Operator.SortKey;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Primitive;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds a function over a window. An aggregate runs each of its accumulators over the window, and then finishes. */
final class Windows {
    private static final Set<String> IGNORE_FRAME = Set.of(
            "row_number", "rank", "dense_rank", "percent_rank", "cume_dist", "ntile", "lag", "lead", "counter_diff");

    /** Their state is as large as the frame, and every row would have a copy. */
    private static final Set<String> TOO_LARGE = Set.of(
            "median",
            "percentile",
            "percentile_cont",
            "percentile_disc",
            "percentile_approx",
            "approx_percentile",
            "mode",
            "skewness",
            "kurtosis");

    private final Expression.Over over;
    private final List<RexNode> partitionKeys;
    private final List<RexNode> sortKeys;

    private Windows(Expression.Over over, Function<Expression, RexNode> resolver) {
        this.over = over;
        this.partitionKeys = over.partitionBy().stream().map(resolver).toList();
        this.sortKeys = over.orderBy().stream()
                .map(key -> sortKey(resolver.apply(key.expression()), over))
                .toList();
        partitionKeys.forEach(key -> Functions.checkComparable(Types.of(key)));
    }

    static boolean needsWindow(String function) {
        return IGNORE_FRAME.contains(function) || function.equals("nth_value");
    }

    static boolean isOffset(String function) {
        return function.equals("lag") || function.equals("lead");
    }

    /** The frame of a window that states none. */
    static Frame defaultFrame(Expression.Over over) {
        String function = over.call().function();
        return over.orderBy().isEmpty()
                ? new Frame(true, null, null)
                : new Frame(IGNORE_FRAME.contains(function) && !function.equals("cume_dist"), null, 0L);
    }

    static RexNode call(Expression.Over over, List<RexNode> arguments, Function<Expression, RexNode> resolver) {
        if (over.call().distinct() || over.call().filter() != null) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "A window function cannot have DISTINCT or FILTER");
        }
        String function = over.call().function();
        Frame frame = over.frame();
        if (over.orderBy().isEmpty()
                && (needsWindow(function)
                        || (frame != null && !frame.rows() && (frame.start() != null || frame.end() != null)))) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "The window of " + function + " needs ORDER BY");
        }
        if (frame != null
                && IGNORE_FRAME.contains(function)
                && (isOffset(function) || !frame.equals(defaultFrame(over)))) {
            throw new PintailException(ErrorCode.INVALID_QUERY, function + " cannot be given a frame");
        }
        if (TOO_LARGE.contains(function)) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED, "Pintail does not support " + function + " over a window");
        }
        return new Windows(over, resolver).call(function, arguments);
    }

    private RexNode call(String function, List<RexNode> arguments) {
        return switch (function) {
            case "row_number", "rank", "dense_rank" ->
                kernel(function, Functions.exactly(0, function, arguments), Primitive.INT);
            case "percent_rank", "cume_dist" ->
                kernel(function, Functions.exactly(0, function, arguments), Primitive.DOUBLE);
            case "ntile" ->
                kernel(
                        function,
                        List.of(count(
                                function,
                                Functions.exactly(1, function, arguments).getFirst(),
                                1)),
                        Primitive.INT);
            case "nth_value" -> {
                Functions.exactly(Math.clamp(arguments.size(), 2, 3), function, arguments);
                yield picked(
                        function,
                        List.of(arguments.getFirst(), count(function, arguments.get(1), 1)),
                        nullsOption(arguments, 2));
            }
            case "lag", "lead" -> offset(function, arguments);
            case "counter_diff" -> counterChange(function, arguments);
            default -> aggregate(function, arguments);
        };
    }

    private RexNode counterChange(String function, List<RexNode> arguments) {
        RexNode counter = Functions.exactly(Math.clamp(arguments.size(), 1, 2), function, arguments)
                .getFirst();
        RexNode start = arguments.size() == 2 ? arguments.getLast() : Scalars.literal(Primitive.VOID, null);
        RexNode reading = Functions.call(
                "if",
                List.of(
                        Functions.call("isnull", List.of(counter)),
                        Scalars.literal(Primitive.VOID, null),
                        Functions.call(
                                "named_struct",
                                List.of(
                                        Scalars.literal(Primitive.STRING, "counter"),
                                        counter,
                                        Scalars.literal(Primitive.STRING, "start"),
                                        start))));
        RexNode last = picked("lag", List.of(reading), " IGNORE NULLS");
        return Functions.call(
                function, List.of(counter, start, Functions.field(last, "counter"), Functions.field(last, "start")));
    }

    private RexNode offset(String function, List<RexNode> arguments) {
        RexNode value = Functions.exactly(Math.clamp(arguments.size(), 1, 4), function, arguments)
                .getFirst();
        DataType type = Types.of(value);
        RexNode distance = arguments.size() > 1
                ? count(function, arguments.get(1), Integer.MIN_VALUE)
                : Scalars.literal(Primitive.INT, "1");
        RexNode otherwise = arguments.size() > 2 ? Scalars.cast(arguments.get(2), type) : Scalars.literal(type, null);
        return picked(function, List.of(value, distance, otherwise), nullsOption(arguments, 3));
    }

    /** The kernel's words for an optional last argument that says whether to skip nulls. */
    private static String nullsOption(List<RexNode> arguments, int position) {
        if (position >= arguments.size()) {
            return "";
        }
        return FunctionOperator.literalOf(arguments.get(position))
                .filter(flag -> flag.type() == Primitive.BOOLEAN && flag.value() != null)
                .map(flag -> Boolean.parseBoolean(flag.value()) ? " IGNORE NULLS" : "")
                .orElseThrow(() -> new PintailException(
                        ErrorCode.TYPE_MISMATCH, "Whether to skip nulls must be the literal true or false"));
    }

    /** A function that gives its first argument as it is in another row. */
    private RexNode picked(String function, List<RexNode> arguments, String nullsOption) {
        DataType type = Types.of(arguments.getFirst());
        return windowed(
                function + nullsOption,
                arguments,
                type,
                (terms, syntax) ->
                        Term.of(KernelSql.cast(syntax.call(function, list(terms) + nullsOption), type), type));
    }

    private static RexNode count(String function, RexNode argument, int least) {
        if (Types.of(argument) != Primitive.INT
                || Constants.valueOf(argument)
                        .filter(value -> value.longValue() >= least)
                        .isEmpty()) {
            throw new PintailException(
                    ErrorCode.TYPE_MISMATCH,
                    function + " needs a constant integer" + (least == 1 ? " of 1 or more" : ""));
        }
        return argument;
    }

    private RexNode aggregate(String function, List<RexNode> arguments) {
        dev.pintail.functions.AggregateCall bound = Catalogue.aggregate(function, Scalars.arguments(arguments))
                .orElseThrow(() ->
                        new PintailException(ErrorCode.UNKNOWN_FUNCTION, "There is no window function " + function));
        List<RexNode> operands = Scalars.cast(arguments, bound.parameters());
        List<RexNode> accumulators = bound.accumulators().stream()
                .map(part -> windowed(part.name(), operands, part.type(), part::accumulate))
                .toList();
        return Scalars.call(function, bound.finish(), accumulators);
    }

    private RexNode kernel(String function, List<RexNode> arguments, DataType type) {
        return windowed(
                function,
                arguments,
                type,
                (terms, syntax) -> Term.of(KernelSql.cast(syntax.call(function, list(terms)), type), type));
    }

    private RexNode windowed(
            String name, List<RexNode> arguments, DataType type, BiFunction<List<Term>, Accumulator.Syntax, Term> sql) {
        List<RexNode> operands = Stream.of(partitionKeys, sortKeys, arguments)
                .flatMap(List::stream)
                .toList();
        if (operands.stream().anyMatch(WindowOperator::occursIn)) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "A window function cannot be inside another");
        }
        int keys = partitionKeys.size() + sortKeys.size();
        String shape = clause(Collections.nCopies(keys, new Term("", 0)));
        ScalarCall call = new ScalarCall(
                name + shape,
                operands.stream().map(Types::of).toList(),
                type,
                true,
                terms -> sql.apply(
                        terms.subList(keys, terms.size()),
                        (function, list) -> function + "(" + list + ") OVER (" + clause(terms) + ")"));
        return Scalars.call(new WindowOperator(call, partitionKeys.size()), type, operands);
    }

    private String clause(List<Term> operands) {
        List<String> order = new ArrayList<>();
        for (SortKey key : over.orderBy()) {
            order.add(operands.get(partitionKeys.size() + order.size()).sql() + " "
                    + Ordered.Key.of(0, key).direction());
        }
        Frame frame = over.frame();
        return (partitionKeys.isEmpty() ? "" : " PARTITION BY " + list(operands.subList(0, partitionKeys.size())))
                + (order.isEmpty() ? "" : " ORDER BY " + String.join(", ", order))
                + (frame == null || IGNORE_FRAME.contains(over.call().function()) ? "" : frame(frame));
    }

    private String frame(Frame frame) {
        if (frame.start() != null && frame.end() != null && frame.start() > frame.end()) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "A window's frame cannot end before it starts");
        }
        if (byValue(frame) && sortKeys.size() != 1) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY, "A RANGE frame with a distance needs exactly one sort key");
        }
        return (frame.rows() ? " ROWS" : " RANGE") + " BETWEEN " + bound(frame.start(), "PRECEDING") + " AND "
                + bound(frame.end(), "FOLLOWING");
    }

    static String bound(@Nullable Long distance, String unbounded) {
        if (distance == null) {
            return "UNBOUNDED " + unbounded;
        }
        return distance == 0
                ? "CURRENT ROW"
                : BigInteger.valueOf(distance).abs() + (distance < 0 ? " PRECEDING" : " FOLLOWING");
    }

    private static boolean byValue(@Nullable Frame frame) {
        return frame != null
                && !frame.rows()
                && Stream.of(frame.start(), frame.end()).anyMatch(end -> end != null && end != 0);
    }

    /** A frame that goes by value counts a date in days. */
    private static RexNode sortKey(RexNode key, Expression.Over over) {
        if (!byValue(over.frame())) {
            return Functions.sortable(key);
        }
        return switch (Types.of(key)) {
            case Primitive.DATE -> Functions.call("unix_date", List.of(key));
            case Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT -> Scalars.cast(key, Primitive.BIGINT);
            case Primitive.BIGINT, Primitive.FLOAT, Primitive.DOUBLE -> key;
            case DecimalType _ -> key;
            default ->
                throw new PintailException(
                        ErrorCode.TYPE_MISMATCH, "A RANGE frame with a distance needs a number or a date to sort by");
        };
    }

    private static String list(List<Term> terms) {
        return terms.stream().map(Term::sql).collect(Collectors.joining(", "));
    }
}
