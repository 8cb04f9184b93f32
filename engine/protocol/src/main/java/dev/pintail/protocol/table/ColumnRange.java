package dev.pintail.protocol.table;

/** Says that a query needs only the rows whose value in this column of the table is within the range. */
public record ColumnRange(int column, ValueRange range) {}
