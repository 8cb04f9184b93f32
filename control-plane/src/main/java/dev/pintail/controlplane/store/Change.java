package dev.pintail.controlplane.store;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement, and the values for each time that it is to run. */
record Change(String sql, List<List<@Nullable Object>> runs) {
    static Change of(String sql, @Nullable Object... parameters) {
        return new Change(sql, List.of(Arrays.asList(parameters)));
    }
}
