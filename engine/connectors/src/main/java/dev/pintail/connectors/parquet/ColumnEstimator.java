package dev.pintail.connectors.parquet;

import dev.pintail.connectors.format.Schemas;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.table.ValueRange;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Primitive;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Adds up what the row groups say of one column. */
final class ColumnEstimator {
    /** A row group whose values recur this often has probably seen nearly all of those in its range. */
    private static final int SATURATED = 10;

    private final List<ParquetFile.Group> groups;
    private final int column;
    private final Optional<DictionarySample> sample;
    private final long rows;
    private final double scale;

    /** The sample is from the first row group. Sizes and counts are for {@code scale} times as much data as the groups hold. */
    ColumnEstimator(List<ParquetFile.Group> groups, int column, Optional<DictionarySample> sample, double scale) {
        this.scale = scale;
        this.groups = groups;
        this.column = column;
        this.sample = sample;
        this.rows = groups.stream().mapToLong(ParquetFile.Group::rows).sum();
    }

    ColumnStatistics statistics(DataType type) {
        Optional<ValueRange> range = range();
        return new ColumnStatistics(
                range,
                distinctValues(range),
                new DataSize(chunks().mapToLong(ChunkSummary::storedBytes).sum()).times(scale),
                width(type));
    }

    private Stream<ChunkSummary> chunks() {
        return groups.stream().map(group -> group.chunks().get(column));
    }

    private Optional<ValueRange> range() {
        if (chunks().anyMatch(chunk -> chunk.range() == null && !chunk.allNull())) {
            return Optional.empty();
        }
        return chunks().flatMap(chunk -> Stream.ofNullable(chunk.range()))
                .reduce((a, b) -> new ValueRange(min(a).min(min(b)), max(a).max(max(b))));
    }

    private OptionalLong distinctValues(Optional<ValueRange> range) {
        if (groups.isEmpty()) {
            return OptionalLong.empty();
        }
        ChunkSummary first = groups.getFirst().chunks().get(column);
        long seen = Math.max(
                first.distinctValues(), sample.map(DictionarySample::entries).orElse(0));
        if (seen <= 0) {
            return OptionalLong.empty();
        }
        long sampledRows = groups.getFirst().rows();
        double growth = (double) rows * scale / (double) sampledRows;
        if (seen * SATURATED <= sampledRows) {
            // In sorted data the other row groups cover other values.
            ValueRange sampled = first.range();
            growth = sampled == null
                    ? 1
                    : Math.min(
                            growth, range.map(all -> span(all) / span(sampled)).orElse(1.0));
        }
        double estimate = Math.max(seen * growth, (double)
                chunks().mapToLong(ChunkSummary::distinctValues).max().orElse(0));
        return OptionalLong.of(
                Math.round(Math.min(estimate, range.map(ColumnEstimator::span).orElse(estimate))));
    }

    private double width(DataType type) {
        if (rows == 0 || !(type == Primitive.STRING || type == Primitive.BINARY || Schemas.isNested(type))) {
            return Schemas.width(type);
        }
        double stored = (double) chunks().mapToLong(ChunkSummary::valueBytes).sum() / rows;
        return Math.max(stored, sample.map(DictionarySample::valueWidth).orElse(0.0));
    }

    /** How many values of the column's scale fit in the range. */
    private static double span(ValueRange range) {
        return max(range).subtract(min(range)).unscaledValue().doubleValue() + 1;
    }

    private static BigDecimal min(ValueRange closed) {
        return Objects.requireNonNull(closed.min());
    }

    private static BigDecimal max(ValueRange closed) {
        return Objects.requireNonNull(closed.max());
    }
}
