package dev.pintail.sdk;

import dev.pintail.sdk.encoding.Row;
import dev.pintail.sdk.function.Function;
import dev.pintail.sdk.function.Function0;
import dev.pintail.sdk.function.Function2;
import dev.pintail.sdk.function.Function3;
import dev.pintail.sdk.function.Function4;
import org.jspecify.annotations.Nullable;

/** Gives a function the values of a row as its arguments. */
final class Calls {
    private Calls() {}

    static Function<Row, ?> of(Function0<?> function) {
        return row -> function.call();
    }

    static <A extends @Nullable Object> Function<Row, ?> of(Function<A, ?> function) {
        return row -> function.call(row.getAs(0));
    }

    static <A extends @Nullable Object, B extends @Nullable Object> Function<Row, ?> of(Function2<A, B, ?> function) {
        return row -> function.call(row.getAs(0), row.getAs(1));
    }

    static <A extends @Nullable Object, B extends @Nullable Object, C extends @Nullable Object> Function<Row, ?> of(
            Function3<A, B, C, ?> function) {
        return row -> function.call(row.getAs(0), row.getAs(1), row.getAs(2));
    }

    static <
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object>
            Function<Row, ?> of(Function4<A, B, C, D, ?> function) {
        return row -> function.call(row.getAs(0), row.getAs(1), row.getAs(2), row.getAs(3));
    }
}
