package dev.pintail.functions;

import java.util.List;
import java.util.Objects;

/** The arguments of a {@link Routine}, none of which is null. */
record Operands(List<?> values) {
    Object get(int position) {
        return Objects.requireNonNull(values.get(position));
    }

    String text(int position) {
        return (String) get(position);
    }

    byte[] bytes(int position) {
        return (byte[]) get(position);
    }

    int integer(int position) {
        return ((Number) get(position)).intValue();
    }

    List<?> list(int position) {
        return (List<?>) get(position);
    }
}
