package dev.pintail.planner.analysis;

import dev.pintail.functions.Literals;
import dev.pintail.planner.algebra.Ordered;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Expression.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The name that Spark gives a column that has no alias. */
final class OutputNames {
    private final Meanings meanings;
    private final ScalarNames scalars;

    private OutputNames(Scope scope) {
        this.meanings = scope.analyser().meanings();
        this.scalars = new ScalarNames(scope, this::text);
    }

    /** Names an expression that the scope has just resolved. */
    static String of(Expression expression, Scope scope) {
        OutputNames names = new OutputNames(scope);
        return switch (uncast(expression)) {
            case Expression.Column column
            when !(expression instanceof Expression.Cast) || !names.scalars.isField(column) ->
                column.name().getLast();
            case Expression.NodeColumn column -> column.name();
            default -> names.text(expression);
        };
    }

    /** A column keeps its name under one cast in SQL, and under any number in a DataFrame. */
    private static Expression uncast(Expression expression) {
        if (!(expression instanceof Expression.Cast cast)) {
            return expression;
        }
        return cast.origin() != null && cast.origin().file() == null ? cast.expression() : uncast(cast.expression());
    }

    private String text(Expression expression) {
        return switch (meanings.parsed(expression)) {
            case Expression.NodeColumn column -> column.name();
            case Expression.Over over -> over(over);
            case Expression.GroupingSets _ -> "grouping sets";
            case Expression.Named named -> named.name();
            case Expression.Column column -> scalars.column(column);
            case Expression.Literal literal -> Literals.name(literal);
            case Expression.Cast cast -> scalars.cast(cast);
            case Call call ->
                scalars.call(call) + (call.filter() == null ? "" : " FILTER (WHERE " + text(call.filter()) + ")");
            case Expression.ScalarSubquery _ -> "scalarsubquery()";
            case Expression.Exists _ -> "exists()";
            case Expression.InSubquery in -> "(" + text(in.values().getFirst()) + " IN (listquery()))";
            case Expression.Ordinal ordinal -> Integer.toString(ordinal.position());
            case Expression.Star _ -> "1";
        };
    }

    private String over(Expression.Over over) {
        List<String> parts = new ArrayList<>();
        if (!over.partitionBy().isEmpty()) {
            parts.add(
                    over.partitionBy().stream().map(this::text).collect(Collectors.joining(", ", "PARTITION BY ", "")));
        }
        if (!over.orderBy().isEmpty()) {
            parts.add(over.orderBy().stream()
                    .map(key -> text(key.expression()) + " "
                            + Ordered.Key.of(0, key).direction())
                    .collect(Collectors.joining(", ", "ORDER BY ", "")));
        }
        return text(over.call()) + " OVER (" + String.join(" ", parts) + ")";
    }
}
