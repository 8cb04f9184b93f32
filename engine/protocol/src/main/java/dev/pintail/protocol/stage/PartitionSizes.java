package dev.pintail.protocol.stage;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.pintail.protocol.type.DataSize;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/**
 * The exact size of each partition of a shuffle. There is a list for every task, so it is packed, and read where it lies:
 * partitions of like size take two or three bytes each, and empty ones at either end take none. In JSON it is those bytes in Base64.
 */
@JsonDeserialize(converter = PartitionSizes.FromText.class)
public final class PartitionSizes extends AbstractList<Product.PartitionSize> implements RandomAccess {
    private static final int HEADER_BYTES = 3 * Integer.BYTES;
    private static final PartitionSizes NONE = pack(List.of());

    private final byte[] packed;
    private final int partitions;
    private final Portion.Partitions filled;
    private final PackedNumbers rows;
    private final PackedNumbers bytes;
    private final DataSize total;

    private PartitionSizes(byte[] packed) {
        ByteBuffer buffer = ByteBuffer.wrap(packed);
        this.packed = packed;
        this.partitions = buffer.getInt();
        this.filled = new Portion.Partitions(buffer.getInt(), buffer.getInt());
        if (filled.from() < 0
                || filled.from() > filled.to()
                || filled.to() > partitions
                || partitions > Output.Shuffle.MAX_PARTITIONS) {
            throw new IllegalArgumentException("A shuffle cannot have these partitions");
        }
        this.rows = new PackedNumbers(packed, buffer, filled.to() - filled.from());
        this.bytes = new PackedNumbers(packed, buffer, filled.to() - filled.from());
        this.total = new DataSize(sum(bytes, filled));
    }

    public static PartitionSizes copyOf(List<Product.PartitionSize> sizes) {
        if (sizes instanceof PartitionSizes same) {
            return same;
        }
        return sizes.isEmpty() ? NONE : pack(sizes);
    }

    /** Throws an {@link IllegalArgumentException} unless {@link #text} could have given this. */
    static PartitionSizes parse(String text) {
        try {
            return text.isEmpty()
                    ? NONE
                    : new PartitionSizes(Base64.getDecoder().decode(text));
        } catch (BufferUnderflowException e) {
            throw new IllegalArgumentException("The sizes of partitions are cut short", e);
        }
    }

    @JsonValue
    String text() {
        return isEmpty() ? "" : Base64.getEncoder().encodeToString(packed);
    }

    @Override
    public int size() {
        return partitions;
    }

    @Override
    public Product.PartitionSize get(int partition) {
        Portion.Partitions one = new Portion.Partitions(Objects.checkIndex(partition, partitions), partition + 1);
        return new Product.PartitionSize(rows(one), new DataSize(bytes(one)));
    }

    public DataSize total() {
        return total;
    }

    public long rows(Portion.Partitions range) {
        return sum(rows, range);
    }

    public long bytes(Portion.Partitions range) {
        return sum(bytes, range);
    }

    /** Adds each partition's rows and bytes to its totals or, with a sign of -1, takes them away. */
    public void addTo(long[] rowTotals, long[] byteTotals, long sign) {
        rows.addTo(rowTotals, filled.from(), filled.to() - filled.from(), sign);
        bytes.addTo(byteTotals, filled.from(), filled.to() - filled.from(), sign);
    }

    /** The partitions from the first to the last that has anything. */
    public Portion.Partitions filled() {
        return filled;
    }

    /** Whether any of {@link #filled those} has no rows. */
    public boolean hasGaps() {
        return rows.hasZero();
    }

    private long sum(PackedNumbers numbers, Portion.Partitions range) {
        long sum = 0;
        int end = Math.min(range.to(), filled.to()) - filled.from();
        for (int i = Math.max(0, range.from() - filled.from()); i < end; i++) {
            sum += numbers.get(i);
        }
        return sum;
    }

    private static PartitionSizes pack(List<Product.PartitionSize> sizes) {
        Product.PartitionSize empty = new Product.PartitionSize(0, DataSize.ZERO);
        int from = 0;
        int to = sizes.size();
        while (from < to && sizes.get(from).equals(empty)) {
            from++;
        }
        while (from < to && sizes.get(to - 1).equals(empty)) {
            to--;
        }
        List<Product.PartitionSize> kept = sizes.subList(from, to);
        byte[] rows = PackedNumbers.pack(
                kept.stream().mapToLong(Product.PartitionSize::rows).toArray());
        byte[] bytes = PackedNumbers.pack(
                kept.stream().mapToLong(each -> each.size().bytes()).toArray());
        return new PartitionSizes(ByteBuffer.allocate(HEADER_BYTES + rows.length + bytes.length)
                .putInt(sizes.size())
                .putInt(from)
                .putInt(to)
                .put(rows)
                .put(bytes)
                .array());
    }

    /** Jackson would otherwise expect any list to be an array. */
    static final class FromText extends StdConverter<String, PartitionSizes> {
        @Override
        public PartitionSizes convert(String text) {
            return parse(text);
        }
    }
}
