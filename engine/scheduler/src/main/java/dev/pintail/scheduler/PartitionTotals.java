package dev.pintail.scheduler;

import dev.pintail.protocol.stage.PartitionSizes;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.type.DataSize;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The partitions of a shuffle, summed over its outputs as they come and go, so that no reader has to ask each output. */
final class PartitionTotals {
    private final long[] rows;
    private final long[] bytes;
    private final long[] writers;

    PartitionTotals(int partitions) {
        this.rows = new long[partitions];
        this.bytes = new long[partitions];
        this.writers = new long[partitions];
    }

    void add(PartitionSizes output) {
        count(output, 1);
    }

    void subtract(PartitionSizes output) {
        count(output, -1);
    }

    long rows(Portion.Partitions range) {
        return sum(rows, range);
    }

    long bytes(Portion.Partitions range) {
        return sum(bytes, range);
    }

    /** How many outputs have rows in the range, counting each once for every such partition. */
    long writers(Portion.Partitions range) {
        return sum(writers, range);
    }

    List<Product.PartitionSize> toList() {
        return IntStream.range(0, rows.length)
                .mapToObj(partition -> new Product.PartitionSize(rows[partition], new DataSize(bytes[partition])))
                .toList();
    }

    private void count(PartitionSizes output, long sign) {
        output.visit((partition, itsRows, itsBytes) -> {
            rows[partition] += sign * itsRows;
            bytes[partition] += sign * itsBytes;
            writers[partition] += itsRows == 0 ? 0 : sign;
        });
    }

    private static long sum(long[] numbers, Portion.Partitions range) {
        return Arrays.stream(numbers, range.from(), range.to()).sum();
    }
}
