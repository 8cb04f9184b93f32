package dev.pintail.connectors.parquet;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Bytes;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.protocol.table.ValueRange;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.storage.ByteRange;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * What planning needs to know of one top-level column in one row group.
 *
 * @param range true bounds, if the footer has any that can be trusted
 * @param distinctValues zero if the writer did not count them
 * @param valueBytes about what the values take as Arrow, unless they are hidden behind a dictionary
 * @param dictionary the start of the dictionary page, if the column is flat and all of its values are in that page
 */
record ChunkSummary(
        long storedBytes,
        @Nullable ValueRange range,
        boolean allNull,
        long distinctValues,
        long valueBytes,
        @Nullable ByteRange dictionary) {
    /** Of a column that the file does not have. */
    static final ChunkSummary MISSING = new ChunkSummary(0, null, true, 0, 0, null);

    private static final Set<DataType> INTEGERS =
            Set.of(Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT, Primitive.BIGINT, Primitive.DATE);
    private static final Set<Encoding> BY_DICTIONARY = EnumSet.of(Encoding.PLAIN_DICTIONARY, Encoding.RLE_DICTIONARY);
    private static final int LONGEST_PAGE_HEADER = 64;

    static ChunkSummary of(ParquetColumn column, RowGroup group) {
        List<ColumnChunk> chunks = column.chunks(group);
        long storedBytes = chunks.stream()
                .mapToLong(chunk -> Footer.extent(chunk).length())
                .sum();
        long valueBytes = chunks.stream()
                .mapToLong(chunk -> valueBytes(requireNonNull(chunk.getMeta_data())))
                .sum();
        if (Schemas.isNested(column.field().type())) {
            return new ChunkSummary(storedBytes, null, false, 0, valueBytes, null);
        }
        ColumnMetaData chunk = requireNonNull(chunks.getFirst().getMeta_data());
        Statistics statistics = Objects.requireNonNullElseGet(chunk.getStatistics(), Statistics::new);
        long start = Footer.extent(chunks.getFirst()).start();
        return new ChunkSummary(
                storedBytes,
                range(column, statistics),
                statistics.getNull_count() == group.getNum_rows(),
                statistics.getDistinct_count(),
                valueBytes,
                isAllDictionary(chunk)
                        ? new ByteRange(start, start + Math.min(storedBytes, LONGEST_PAGE_HEADER))
                        : null);
    }

    /** This chunk, read as its own type or a wider one. */
    ChunkSummary as(DataType type) {
        ValueRange widened = range == null || type == Primitive.DOUBLE
                ? null
                : type instanceof DecimalType decimal
                        ? new ValueRange(
                                requireNonNull(range.min()).setScale(decimal.scale()),
                                requireNonNull(range.max()).setScale(decimal.scale()))
                        : range;
        return new ChunkSummary(storedBytes, widened, allNull, distinctValues, valueBytes, dictionary);
    }

    /** A plainly encoded string has a length of four bytes, which is also the size of an Arrow offset. */
    private static long valueBytes(ColumnMetaData chunk) {
        long text = chunk.getSize_statistics() != null
                ? chunk.getSize_statistics().getUnencoded_byte_array_data_bytes()
                : 0;
        return Math.max(chunk.getTotal_uncompressed_size(), text + chunk.getNum_values() * Integer.BYTES);
    }

    private static boolean isAllDictionary(ColumnMetaData chunk) {
        return chunk.getEncoding_stats() != null
                ? chunk.getEncoding_stats().stream()
                        .allMatch(pages -> pages.getPage_type() == PageType.DICTIONARY_PAGE
                                || BY_DICTIONARY.contains(pages.getEncoding()))
                : requireNonNull(chunk.getEncodings()).stream().anyMatch(BY_DICTIONARY::contains);
    }

    private static @Nullable ValueRange range(ParquetColumn column, Statistics statistics) {
        DataType type = column.field().type();
        if (!INTEGERS.contains(type) && !(type instanceof DecimalType)) {
            return null;
        }
        // The older fields were filled by comparing signed numbers or signed bytes, which is right for few types.
        boolean useOlder =
                !statistics.isSetMin_value() && integerBytes(column) > 0 && !LeafTypes.isUnsigned(column.element());
        BigDecimal min = value(column, useOlder ? statistics.getMin() : statistics.getMin_value());
        BigDecimal max = value(column, useOlder ? statistics.getMax() : statistics.getMax_value());
        return min == null || max == null || min.compareTo(max) > 0 ? null : new ValueRange(min, max);
    }

    private static @Nullable BigDecimal value(ParquetColumn column, byte @Nullable [] plain) {
        int width = integerBytes(column);
        if (plain == null || plain.length == 0 || (width > 0 && plain.length != width)) {
            return null;
        }
        byte[] bigEndian = plain.clone();
        if (width > 0) {
            Bytes.reverse(bigEndian);
        }
        BigInteger unscaled =
                LeafTypes.isUnsigned(column.element()) ? new BigInteger(1, bigEndian) : new BigInteger(bigEndian);
        return new BigDecimal(unscaled, column.field().type() instanceof DecimalType decimal ? decimal.scale() : 0);
    }

    /** The width of the little-endian integer that holds each value, or zero if a byte array does. */
    private static int integerBytes(ParquetColumn column) {
        return switch (requireNonNull(column.element().getType())) {
            case INT32 -> Integer.BYTES;
            case INT64 -> Long.BYTES;
            default -> 0;
        };
    }
}
