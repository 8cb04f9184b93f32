package dev.pintail.protocol.catalog;

/**
 * One level of a table's partitioning.
 *
 * @param width the number of buckets or the width of a truncation, and otherwise zero
 */
public record PartitionField(Transform transform, String column, int width) {
    /** Iceberg's transforms. */
    public enum Transform {
        IDENTITY,
        BUCKET,
        TRUNCATE,
        YEARS,
        MONTHS,
        DAYS,
        HOURS,
        /** Always null: what is left of a level that was dropped. */
        VOID
    }

    public static PartitionField identity(String column) {
        return new PartitionField(Transform.IDENTITY, column, 0);
    }

    /**
     * The name of the string column that follows a table's own in the rows that are written to it, for the level at this
     * position. It holds null, or {@code v} and then the value: a date or time as its count of days or microseconds, a
     * decimal without its point, and binary in hexadecimal.
     */
    public static String valueColumn(int position) {
        return TableColumn.RESERVED + position;
    }
}
