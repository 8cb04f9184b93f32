package dev.pintail.tables.read;

import dev.pintail.protocol.table.ValueRange;
import dev.pintail.protocol.type.DataSize;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** What a snapshot's manifests say of all its data files together. Deleted rows are counted too. */
final class Totals {
    private static final Set<Type.TypeID> EXACT =
            Set.of(Type.TypeID.INTEGER, Type.TypeID.LONG, Type.TypeID.DATE, Type.TypeID.DECIMAL);
    private static final long HEAP_PER_COLUMN = 256;

    private final Map<Integer, Long> storedBytes = new HashMap<>();
    private final Map<Integer, ValueRange> ranges = new HashMap<>();
    private final Set<Integer> unbounded = new HashSet<>();
    private long rows;

    void add(FileScanTask task) {
        DataFile file = task.file();
        rows += file.recordCount();
        List<NestedField> columns = task.schema().columns();
        for (NestedField column : columns) {
            storedBytes.merge(
                    column.fieldId(), size(file, column).orElse(file.fileSizeInBytes() / columns.size()), Long::sum);
            if (EXACT.contains(column.type().typeId())) {
                addBounds(file, column);
            }
        }
    }

    long rows() {
        return rows;
    }

    DataSize storedSize(int id) {
        return new DataSize(storedBytes.getOrDefault(id, 0L));
    }

    /** True bounds on a column, if every file has some. */
    Optional<ValueRange> range(int id) {
        return Optional.ofNullable(ranges.get(id)).filter(_ -> !unbounded.contains(id));
    }

    long heapBytes() {
        return HEAP_PER_COLUMN * storedBytes.size();
    }

    /** Other writers give a nested column's size leaf by leaf. */
    private static Optional<Long> size(DataFile file, NestedField column) {
        Stream<Integer> parts =
                column.type().isNestedType() ? TypeUtil.getProjectedIds(column.type()).stream() : Stream.empty();
        return Stream.concat(Stream.of(column.fieldId()), parts)
                .flatMap(id -> metric(file.columnSizes(), id).stream())
                .reduce(Long::sum);
    }

    private void addBounds(DataFile file, NestedField column) {
        int id = column.fieldId();
        Optional<BigDecimal> least = metric(file.lowerBounds(), id).map(bound -> number(column, bound));
        Optional<BigDecimal> greatest = metric(file.upperBounds(), id).map(bound -> number(column, bound));
        if (least.isPresent() && greatest.isPresent()) {
            ranges.merge(
                    id,
                    new ValueRange(least.get(), greatest.get()),
                    (one, other) -> new ValueRange(
                            least.get().min(Objects.requireNonNull(one.min())),
                            greatest.get().max(Objects.requireNonNull(one.max()))));
        } else if (!metric(file.nullValueCounts(), id).equals(Optional.of(file.recordCount()))) {
            unbounded.add(id);
        }
    }

    private static BigDecimal number(NestedField column, ByteBuffer bound) {
        Number value = Conversions.fromByteBuffer(column.type(), bound);
        return value instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(value.longValue());
    }

    private static <T> Optional<T> metric(@Nullable Map<Integer, T> byId, int id) {
        return byId == null ? Optional.empty() : Optional.ofNullable(byId.get(id));
    }
}
