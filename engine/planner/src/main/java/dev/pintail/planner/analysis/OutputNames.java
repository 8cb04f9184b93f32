package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.sql.SqlText;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Expression.Call;
import dev.pintail.protocol.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** The name that Spark gives a column that has no alias. */
final class OutputNames {
    private static final Set<String> INFIX =
            Set.of("+", "-", "*", "/", "%", "div", "&", "|", "^", "=", "<=>", "<", "<=", ">", ">=");

    private OutputNames() {}

    static String of(Expression expression) {
        Expression inner = uncast(expression);
        return text(inner instanceof Expression.Column || inner instanceof Expression.NodeColumn ? inner : expression);
    }

    private static Expression uncast(Expression expression) {
        return expression instanceof Expression.Cast cast ? uncast(cast.expression()) : expression;
    }

    private static String text(Expression expression) {
        return switch (SqlText.parsed(expression)) {
            case Expression.NodeColumn column -> column.name();
            case Expression.Over over -> over(over);
            case Expression.GroupingSets _ -> "grouping sets";
            case Expression.Named named -> named.name();
            case Expression.Column column -> column.name().getLast();
            case Expression.Literal literal -> literal(literal);
            case Expression.Cast cast ->
                (cast.orNull() ? "TRY_CAST(" : "CAST(") + text(cast.expression()) + " AS "
                        + cast.type().typeName().toUpperCase(Locale.ROOT) + ")";
            case Call call -> call(call) + (call.filter() == null ? "" : " FILTER (WHERE " + text(call.filter()) + ")");
            case Expression.ScalarSubquery _ -> "scalarsubquery()";
            case Expression.Exists _ -> "exists()";
            case Expression.InSubquery in -> "(" + text(in.values().getFirst()) + " IN (listquery()))";
            case Expression.Ordinal ordinal -> Integer.toString(ordinal.position());
            case Expression.Star _ -> "1";
        };
    }

    private static String literal(Expression.Literal literal) {
        String value = literal.value();
        if (value == null) {
            return "NULL";
        }
        return switch (literal.type()) {
            case Primitive.DATE, Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ ->
                literal.type().typeName().toUpperCase(Locale.ROOT) + " '" + value + "'";
            case Primitive.DOUBLE, Primitive.FLOAT -> Double.toString(Double.parseDouble(value));
            case Primitive.BINARY -> "X'" + value.toUpperCase(Locale.ROOT) + "'";
            case Primitive.DAY_INTERVAL -> "INTERVAL '" + value + "' DAY";
            default -> value;
        };
    }

    private static String call(Call call) {
        String function = call.function();
        List<String> parts = call.arguments().stream().map(OutputNames::text).toList();
        if (parts.size() == 2 && INFIX.contains(function)) {
            return "(" + parts.getFirst() + " " + function + " " + parts.getLast() + ")";
        }
        String list = String.join(", ", parts);
        return switch (function) {
            case "and", "or" ->
                "(".repeat(parts.size() - 1)
                        + parts.getFirst()
                        + parts.stream()
                                .skip(1)
                                .map(part -> " " + function.toUpperCase(Locale.ROOT) + " " + part + ")")
                                .collect(Collectors.joining());
            case "!=" -> "(NOT (" + String.join(" = ", parts) + "))";
            case "not" -> "(NOT " + list + ")";
            case "negative" -> "(- " + list + ")";
            case "positive" -> "(+ " + list + ")";
            case "~" -> "~" + list;
            case "isnull" -> "(" + list + " IS NULL)";
            case "isnotnull" -> "(" + list + " IS NOT NULL)";
            case "in" -> "(" + parts.getFirst() + " IN (" + String.join(", ", parts.subList(1, parts.size())) + "))";
            case "like" -> parts.getFirst() + " LIKE " + parts.get(1);
            case "if" -> "(IF(" + list + "))";
            case "when" -> when(parts);
            case "extract" -> "extract(" + String.join(" FROM ", parts) + ")";
            case "subscript" -> parts.getFirst() + "[" + parts.getLast() + "]";
            // After a # comes what tells registrations of one Java function's name apart.
            default -> function.replaceFirst("#\\d+$", "") + "(" + (call.distinct() ? "DISTINCT " : "") + list + ")";
        };
    }

    private static String over(Expression.Over over) {
        List<String> parts = new ArrayList<>();
        if (!over.partitionBy().isEmpty()) {
            parts.add(over.partitionBy().stream()
                    .map(OutputNames::text)
                    .collect(Collectors.joining(", ", "PARTITION BY ", "")));
        }
        if (!over.orderBy().isEmpty()) {
            parts.add(over.orderBy().stream()
                    .map(key -> text(key.expression()) + " "
                            + Ordered.Key.of(0, key).direction())
                    .collect(Collectors.joining(", ", "ORDER BY ", "")));
        }
        return text(over.call()) + " OVER (" + String.join(" ", parts) + ")";
    }

    private static String when(List<String> parts) {
        StringBuilder text = new StringBuilder("CASE");
        for (int i = 0; i + 1 < parts.size(); i += 2) {
            text.append(" WHEN ").append(parts.get(i)).append(" THEN ").append(parts.get(i + 1));
        }
        return text + (parts.size() % 2 == 1 ? " ELSE " + parts.getLast() : "") + " END";
    }
}
