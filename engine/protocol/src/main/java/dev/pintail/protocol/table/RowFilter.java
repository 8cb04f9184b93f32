package dev.pintail.protocol.table;

import java.util.List;

/** A test that every row which a query needs of a table passes. Columns are positions in the table's schema. */
public sealed interface RowFilter {
    /** What every row passes. */
    RowFilter NONE = new All(List.of());

    /** Each part holds. */
    record All(List<RowFilter> parts) implements RowFilter {}

    /** One of the parts holds. */
    record Any(List<RowFilter> parts) implements RowFilter {}

    /** The column is null. */
    record Null(int column) implements RowFilter {}

    /** The column is not null. */
    record NotNull(int column) implements RowFilter {}

    /**
     * A comparison with a constant, as Spark makes it.
     *
     * @param operator one of {@code = <> < <= > >=}
     * @param value a string as it is, a truth value, a plain number, a date's days from 1970, or a timestamp in ISO 8601 and UTC
     */
    record Comparison(int column, String operator, String value) implements RowFilter {}
}
