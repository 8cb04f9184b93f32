package dev.pintail.protocol.table;

import dev.pintail.protocol.type.DataSize;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a table's metadata says of a column.
 *
 * @param range true bounds on every value, if all files record them
 * @param distinctValues an estimate, if the files give grounds for one
 * @param storedSize the bytes to fetch to read the whole column
 * @param averageWidth an estimate of one value's bytes in memory
 */
public record ColumnStatistics(
        Optional<ValueRange> range, OptionalLong distinctValues, DataSize storedSize, double averageWidth) {}
