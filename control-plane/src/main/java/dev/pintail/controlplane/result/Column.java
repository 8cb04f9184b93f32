package dev.pintail.controlplane.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of one column of a batch. */
@FunctionalInterface
interface Column {
    /**
     * A Boolean, a Number, a String, a byte array, a List of values, {@link Entries} or a {@link Struct}. Dates,
     * timestamps and intervals are Strings already, since every format shows them alike.
     */
    @Nullable
    Object value(int row);

    /** A map's keys and values, in step. */
    record Entries(List<@Nullable Object> keys, List<@Nullable Object> values) {}

    /** A struct's values, under names that are distinct. */
    record Struct(List<String> names, List<@Nullable Object> values) {}
}
