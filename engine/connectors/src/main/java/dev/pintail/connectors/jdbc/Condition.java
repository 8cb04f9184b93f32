package dev.pintail.connectors.jdbc;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A test that the database makes, with a value for each of its question marks. */
record Condition(String sql, List<String> values) {
    static final Condition ALWAYS = new Condition("true", List.of());

    /** Takes PostgreSQL's name for the type that the value is read as. */
    static Condition compare(Column column, String operator, String value, String type) {
        return new Condition(name(column) + " " + operator + " CAST(? AS " + type + ")", List.of(value));
    }

    /** IS NULL would look at the fields of a composite value. */
    static Condition isNull(Column column) {
        return new Condition(name(column) + " IS NOT DISTINCT FROM NULL", List.of());
    }

    static Condition isNotNull(Column column) {
        return new Condition(name(column) + " IS DISTINCT FROM NULL", List.of());
    }

    static Condition all(List<Condition> parts) {
        return join("AND", parts.stream().filter(Predicate.not(ALWAYS::equals)).toList());
    }

    static Condition any(List<Condition> parts) {
        return parts.contains(ALWAYS) ? ALWAYS : join("OR", parts);
    }

    private static Condition join(String operator, List<Condition> parts) {
        if (parts.size() <= 1) {
            return parts.isEmpty() ? ALWAYS : parts.getFirst();
        }
        // A user's predicate may end in a comment.
        return new Condition(
                parts.stream().map(part -> "(" + part.sql + "\n)").collect(Collectors.joining(" " + operator + " ")),
                parts.stream().flatMap(part -> part.values.stream()).toList());
    }

    private static String name(Column column) {
        return Link.quote(column.field().name());
    }
}
