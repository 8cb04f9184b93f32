package dev.pintail.tables.write;

import com.google.common.base.Utf8;
import dev.pintail.connectors.parquet.NumberedFile.Group;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.UnicodeUtil;

/** Gives a manifest the sizes, counts and bounds in a footer. Floats get no bounds, since a footer does not count NaNs. */
final class FooterMetrics {
    /** Iceberg's default for the characters in a bound. */
    private static final int LONGEST_TEXT = 16;

    private final List<Group> groups;
    private final Map<Integer, Long> sizes = new HashMap<>();
    private final Map<Integer, Long> values = new HashMap<>();
    private final Map<Integer, Long> nulls = new HashMap<>();
    private final Map<Integer, ByteBuffer> lower = new HashMap<>();
    private final Map<Integer, ByteBuffer> upper = new HashMap<>();

    private FooterMetrics(List<Group> groups) {
        this.groups = groups;
    }

    /** Of a file that has exactly the schema's columns. */
    static Metrics of(Schema schema, List<Group> groups) {
        FooterMetrics metrics = new FooterMetrics(groups);
        IntStream.range(0, schema.columns().size())
                .forEach(column -> metrics.add(column, schema.columns().get(column)));
        return new Metrics(
                metrics.rows(), metrics.sizes, metrics.values, metrics.nulls, null, metrics.lower, metrics.upper);
    }

    private long rows() {
        return groups.stream().mapToLong(Group::rows).sum();
    }

    private void add(int column, Types.NestedField field) {
        int id = field.fieldId();
        sizes.put(
                id,
                groups.stream().mapToLong(group -> group.storedBytes(column)).sum());
        if (!field.type().isPrimitiveType()
                || groups.stream().anyMatch(group -> group.nulls(column).isEmpty())) {
            return;
        }
        values.put(id, rows());
        nulls.put(
                id,
                groups.stream()
                        .mapToLong(group -> group.nulls(column).orElseThrow())
                        .sum());
        Type.PrimitiveType type = field.type().asPrimitiveType();
        List<Optional<Object>> bounds = groups.stream()
                .filter(group -> group.nulls(column).orElseThrow() < group.rows())
                .flatMap(group -> Stream.of(group.least(column), group.greatest(column)))
                .map(bound -> bound.flatMap(bytes -> value(type, bytes)))
                .toList();
        if (bounds.isEmpty() || bounds.contains(Optional.empty())) {
            return;
        }
        List<Object> sorted = bounds.stream()
                .map(Optional::orElseThrow)
                .sorted(Comparators.forType(type))
                .toList();
        Object least = sorted.getFirst() instanceof String text
                ? UnicodeUtil.truncateStringMin(text, LONGEST_TEXT)
                : sorted.getFirst();
        Object greatest = sorted.getLast() instanceof String text
                ? UnicodeUtil.truncateStringMax(text, LONGEST_TEXT)
                : sorted.getLast();
        if (greatest != null) {
            lower.put(id, Conversions.toByteBuffer(type, least));
            upper.put(id, Conversions.toByteBuffer(type, greatest));
        }
    }

    private static Optional<Object> value(Type type, byte[] bytes) {
        return switch (type.typeId()) {
            case BOOLEAN -> Optional.of(bytes[0] != 0);
            case INTEGER, DATE -> Optional.of(new BigInteger(bytes).intValueExact());
            case LONG, TIMESTAMP -> Optional.of(new BigInteger(bytes).longValueExact());
            case DECIMAL -> Optional.of(new BigDecimal(new BigInteger(bytes), ((Types.DecimalType) type).scale()));
            case STRING ->
                Utf8.isWellFormed(bytes) ? Optional.of(new String(bytes, StandardCharsets.UTF_8)) : Optional.empty();
            default -> Optional.empty();
        };
    }
}
