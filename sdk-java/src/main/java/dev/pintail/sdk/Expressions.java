package dev.pintail.sdk;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.sdk.encoding.Encoders;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds and takes apart the DAG's expressions. */
final class Expressions {
    static final Expression ALL = new Expression.Star(List.of());

    private static final String SQL = "expr";
    private static final String PART = "`((?:[^`]++|``)*+)`|([^.`]++)";
    private static final Pattern NAME_PART = Pattern.compile(PART);
    private static final Pattern NAME = Pattern.compile("(?:" + PART + ")(?:\\.(?:" + PART + "))*+");

    private Expressions() {}

    /** A name whose parts have dots between them, and backticks around those that hold a dot. The last may be a star. */
    static Expression named(String name) {
        if (!NAME.matcher(name).matches()) {
            throw Origins.mistake(
                    ErrorCode.SYNTAX_ERROR,
                    "'" + name
                            + "' is not a column name: put backticks around each part that holds a dot, and double any backtick in it");
        }
        List<String> parts = NAME_PART
                .matcher(name)
                .results()
                .map(part ->
                        part.group(1) == null ? part.group(2) : part.group(1).replace("``", "`"))
                .toList();
        return name.equals("*") || name.endsWith(".*")
                ? new Expression.Star(parts.subList(0, parts.size() - 1))
                : new Expression.Column(parts, null);
    }

    static Expression.Literal literal(@Nullable Object value) {
        return Origins.atCaller(() -> Encoders.literal(value));
    }

    static Expression sql(String text) {
        return call(SQL, List.of(new Expression.Literal(Primitive.STRING, text)));
    }

    /** The text that {@link #sql} was given, if it made this expression. */
    static Optional<String> sqlText(Expression expression) {
        return expression instanceof Expression.Call call
                        && call.function().equals(SQL)
                        && call.arguments().size() == 1
                        && call.arguments().get(0) instanceof Expression.Literal text
                ? Optional.ofNullable(text.value())
                : Optional.empty();
    }

    static Expression.Call call(String function, List<Expression> arguments) {
        return new Expression.Call(function, arguments, false, null, null);
    }

    /** The expressions that an operator computes, and all that are within them. */
    static List<Expression> allIn(Operator operator) {
        List<Expression> all = new ArrayList<>(in(operator));
        for (int next = 0; next < all.size(); next++) {
            all.addAll(parts(all.get(next)));
        }
        return all;
    }

    /** The expressions directly within this one. */
    private static List<Expression> parts(Expression expression) {
        if (expression instanceof Expression.Named named) {
            return List.of(named.expression());
        }
        if (expression instanceof Expression.Cast cast) {
            return List.of(cast.expression());
        }
        if (expression instanceof Expression.Call call) {
            return Stream.concat(call.arguments().stream(), Stream.ofNullable(call.filter()))
                    .toList();
        }
        if (expression instanceof Expression.Over over) {
            return Stream.of(List.<Expression>of(over.call()), over.partitionBy(), sortedBy(over.orderBy()))
                    .flatMap(List::stream)
                    .toList();
        }
        return List.of();
    }

    /** The expressions that an operator computes from its inputs' columns. */
    private static List<Expression> in(Operator operator) {
        if (operator instanceof Operator.Select select) {
            return Stream.concat(select.outputs().stream(), select.groupBy().stream())
                    .toList();
        }
        if (operator instanceof Operator.Filter filter) {
            return List.of(filter.condition());
        }
        if (operator instanceof Operator.Join join) {
            return join.condition() == null ? List.of() : List.of(join.condition());
        }
        if (operator instanceof Operator.Sort sort) {
            return sortedBy(sort.keys());
        }
        if (operator instanceof Operator.SortWithinPartitions sort) {
            return sortedBy(sort.keys());
        }
        return operator instanceof Operator.Repartition repartition ? repartition.keys() : List.of();
    }

    private static List<Expression> sortedBy(List<Operator.SortKey> keys) {
        return keys.stream().map(Operator.SortKey::expression).toList();
    }
}
