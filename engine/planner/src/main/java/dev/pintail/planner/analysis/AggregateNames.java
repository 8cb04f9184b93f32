package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Constants;
import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.algebra.Types;
import dev.pintail.protocol.dag.Expression;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Names calls of aggregate and window functions that have been resolved.
 *
 * @param text names any expression
 */
record AggregateNames(Meanings meanings, Function<Expression, String> text) {
    /** The name of a call, without its filter, if Spark does not simply list the arguments that were given. */
    Optional<String> call(Expression.Call call) {
        List<Expression> arguments = call.arguments();
        if (arguments.stream().anyMatch(Expression.Star.class::isInstance)) {
            return Optional.empty();
        }
        IntFunction<String> part = i -> text.apply(arguments.get(i));
        BiFunction<Integer, String, String> partOr = (i, absent) -> i < arguments.size() ? part.apply(i) : absent;
        String distinct = call.distinct() ? "(DISTINCT " : "(";
        String opening = call.function() + distinct;
        return Optional.ofNullable(
                switch (call.function()) {
                    case "rank", "dense_rank", "percent_rank" -> call.function().toUpperCase(Locale.ROOT) + "()";
                    case "lag", "lead" ->
                        opening + part.apply(0) + ", " + partOr.apply(1, "1") + ", " + partOr.apply(2, "NULL") + ")";
                    case "nth_value" ->
                        opening + part.apply(0) + ", " + part.apply(1) + ")"
                                + (partOr.apply(2, "").equals("true") ? " ignore nulls" : "");
                    case "first", "first_value", "last", "last_value", "any_value", "approx_count_distinct" ->
                        opening + part.apply(0) + ")";
                    case "array_agg" -> "collect_list" + distinct + part.apply(0) + ")";

                    case "percentile_cont", "percentile_disc" ->
                        opening + part.apply(1) + ")"
                                + withinGroup(part.apply(0) + (part.apply(2).equals("true") ? " DESC" : ""));
                    // Spark shows the opposite direction to the one that was written.
                    case "mode" ->
                        partOr.apply(1, "").equals("true")
                                ? "mode()"
                                        + withinGroup(part.apply(0)
                                                + (partOr.apply(2, "").equals("true") ? "" : " DESC"))
                                : opening + part.apply(0) + ")";
                    case "listagg", "string_agg" ->
                        opening + part.apply(0) + ", " + partOr.apply(1, "NULL") + ")"
                                + withinGroup(IntStream.range(1, arguments.size() / 2)
                                        .mapToObj(key -> part.apply(2 * key) + " " + part.apply(2 * key + 1))
                                        .collect(Collectors.joining(", ")));
                    default -> null;
                });
    }

    String over(Expression.Over over) {
        List<String> parts = new ArrayList<>();
        if (!over.partitionBy().isEmpty()) {
            parts.add(over.partitionBy().stream().map(text).collect(Collectors.joining(", ", "PARTITION BY ", "")));
        }
        if (!over.orderBy().isEmpty()) {
            parts.add(over.orderBy().stream()
                    .map(key -> text.apply(key.expression()) + " "
                            + Ordered.Key.of(0, key).direction())
                    .collect(Collectors.joining(", ", "ORDER BY ", "")));
        }
        parts.add(frame(over));
        return text.apply(over.call()) + " OVER (" + String.join(" ", parts) + ")";
    }

    private static String withinGroup(String keys) {
        return keys.isEmpty() ? "" : " WITHIN GROUP (ORDER BY " + keys + ")";
    }

    private String frame(Expression.Over over) {
        Expression.Call call = over.call();
        if (Windows.isOffset(call.function())) {
            long distance = call.arguments().size() < 2
                    ? 1
                    : meanings.of(call.arguments().get(1))
                            .flatMap(Constants::valueOf)
                            .map(BigDecimal::longValue)
                            .orElse(1L);
            return "ROWS BETWEEN %1$d FOLLOWING AND %1$d FOLLOWING"
                    .formatted(call.function().equals("lag") ? -distance : distance);
        }
        Expression.Frame frame = Objects.requireNonNullElseGet(over.frame(), () -> Windows.defaultFrame(over));
        return (frame.rows() ? "ROWS" : "RANGE") + " BETWEEN " + edge(over, frame, frame.start()) + " AND "
                + edge(over, frame, frame.end());
    }

    /** A distance that Spark has cast to the sort key's type shows as a negative one that follows. */
    private String edge(Expression.Over over, Expression.Frame frame, Expression.Frame.Edge edge) {
        Expression distance = edge.distance();
        if (distance == null) {
            return edge.equals(Expression.Frame.Edge.CURRENT) ? "CURRENT ROW" : "UNBOUNDED " + edge.side();
        }
        boolean cast = !frame.rows()
                && meanings.of(over.orderBy().getFirst().expression())
                        .flatMap(key -> meanings.of(distance)
                                .filter(value -> WindowFrame.castsDistance(Types.of(key), Types.of(value))))
                        .isPresent();
        return cast && edge.side() == Expression.Frame.Side.PRECEDING
                ? "(- " + text.apply(distance) + ") FOLLOWING"
                : text.apply(distance) + " " + edge.side();
    }
}
