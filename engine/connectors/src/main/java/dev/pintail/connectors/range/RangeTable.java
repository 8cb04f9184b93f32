package dev.pintail.connectors.range;

import dev.pintail.connectors.format.Options;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.table.ValueRange;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** An arithmetic sequence. Its splits count rows. */
record RangeTable(Map<String, String> options, long start, long step, long rows) implements Table {
    private static final long SPLIT_ROWS = 1 << 20;

    /** Longer sequences get longer splits, so that planning one takes little memory. */
    private static final long MAX_SPLITS = 1 << 16;

    static RangeTable of(Map<String, String> given) {
        Options options = new Options("range", given, List.of("start", "end", "step"));
        long start = options.number("start", 0);
        long step = options.number("step", 1);
        if (step == 0) {
            throw new PintailException(ErrorCode.INVALID_VALUE, "The step of a range cannot be 0");
        }
        BigInteger rows = BigDecimal.valueOf(options.number("end", 0))
                .subtract(BigDecimal.valueOf(start))
                .divide(BigDecimal.valueOf(step), 0, RoundingMode.CEILING)
                .toBigInteger()
                .max(BigInteger.ZERO);
        if (rows.bitLength() > 59) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED, "A range of " + rows + " rows is over the limit of 2^59");
        }
        return new RangeTable(given, start, step, rows.longValue());
    }

    /** The product may wrap around, but the sum lies between start and end, so it comes out right. */
    long value(long row) {
        return start + row * step;
    }

    @Override
    public List<Field> schema() {
        return List.of(new Field("id", Primitive.BIGINT));
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return new ColumnStatistics(
                rows == 0 ? Optional.empty() : Optional.of(bounds(0, rows)),
                OptionalLong.of(rows),
                size(rows),
                Long.BYTES);
    }

    @Override
    public Scan scan(List<Integer> columns) {
        return new Scan("range", options, schema(), columns);
    }

    @Override
    public List<Split> splits(List<ColumnRange> ranges) {
        long length = Math.max(SPLIT_ROWS, Math.ceilDiv(rows, MAX_SPLITS));
        List<Split> splits = new ArrayList<>();
        for (long from = 0; from < rows; from += length) {
            long to = Math.min(rows, from + length);
            if (ranges.stream().map(ColumnRange::range).allMatch(bounds(from, to)::overlaps)) {
                splits.add(new Split("", "", size(rows), from, to, size(to - from)));
            }
        }
        return splits;
    }

    private ValueRange bounds(long from, long to) {
        BigDecimal first = BigDecimal.valueOf(value(from));
        BigDecimal last = BigDecimal.valueOf(value(to - 1));
        return new ValueRange(first.min(last), first.max(last));
    }

    private static DataSize size(long rows) {
        return new DataSize(rows * Long.BYTES);
    }
}
