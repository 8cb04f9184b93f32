package dev.pintail.scheduler;

import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.type.DataSize;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The sizes of a shuffle's partitions. They are kept as running totals in arrays, because there is a set for every task
 * and each reader asks every set for the sum of a range.
 */
final class PartitionSizes {
    private final long[] rowsBefore;
    private final long[] bytesBefore;

    private PartitionSizes(int partitions) {
        rowsBefore = new long[partitions + 1];
        bytesBefore = new long[partitions + 1];
    }

    static PartitionSizes of(List<Product.PartitionSize> partitions) {
        PartitionSizes sizes = new PartitionSizes(partitions.size());
        for (int i = 0; i < partitions.size(); i++) {
            sizes.rowsBefore[i + 1] = sizes.rowsBefore[i] + partitions.get(i).rows();
            sizes.bytesBefore[i + 1] =
                    sizes.bytesBefore[i] + partitions.get(i).size().bytes();
        }
        return sizes;
    }

    PartitionSizes plus(PartitionSizes other) {
        PartitionSizes sum = new PartitionSizes(partitions());
        Arrays.setAll(sum.rowsBefore, i -> rowsBefore[i] + other.rowsBefore[i]);
        Arrays.setAll(sum.bytesBefore, i -> bytesBefore[i] + other.bytesBefore[i]);
        return sum;
    }

    long totalRows() {
        return rowsBefore[partitions()];
    }

    DataSize totalSize() {
        return new DataSize(bytesBefore[partitions()]);
    }

    long rows(Portion.Partitions range) {
        return rowsBefore[range.to()] - rowsBefore[range.from()];
    }

    long bytes(Portion.Partitions range) {
        return bytesBefore[range.to()] - bytesBefore[range.from()];
    }

    List<Product.PartitionSize> toList() {
        return IntStream.range(0, partitions())
                .mapToObj(partition -> new Portion.Partitions(partition, partition + 1))
                .map(one -> new Product.PartitionSize(rows(one), new DataSize(bytes(one))))
                .toList();
    }

    private int partitions() {
        return rowsBefore.length - 1;
    }
}
