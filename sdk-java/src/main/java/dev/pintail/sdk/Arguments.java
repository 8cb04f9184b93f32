package dev.pintail.sdk;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Operator;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Turns variable arguments into lists. */
final class Arguments {
    private Arguments() {}

    static <T> List<T> of(T first, T[] more) {
        return Stream.concat(Stream.of(first), Arrays.stream(more)).toList();
    }

    static Column[] columns(String first, String... more) {
        return of(first, more).stream().map(functions::col).toArray(Column[]::new);
    }

    static List<Expression> values(Column... columns) {
        return Arrays.stream(columns).map(Column::value).toList();
    }

    static List<Operator.SortKey> sortKeys(Column... columns) {
        return Arrays.stream(columns).map(Column::sortKey).toList();
    }
}
