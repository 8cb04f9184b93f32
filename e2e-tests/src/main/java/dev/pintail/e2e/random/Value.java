package dev.pintail.e2e.random;

import java.util.List;
import java.util.stream.Collectors;

/** An expression, or a column by its name. */
record Value(String sql, Family family) {
    Value canonical() {
        return new Value(family.canonical(sql), family);
    }

    static String list(List<Value> values) {
        return values.stream().map(Value::sql).collect(Collectors.joining(", "));
    }
}
