package dev.pintail.shuffle;

import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.shuffle.format.ArrowSchemas;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/** Rows of a number, a decimal and a string, as Java values and as Arrow. */
final class Rows {
    static final List<DataType> TYPES = List.of(Primitive.INT, new DecimalType(15, 2), Primitive.STRING);

    record Row(int id, @Nullable Long cents, @Nullable String text) {}

    private Rows() {}

    static List<Row> random(Random random, int count) {
        int nullOneIn = random.nextBoolean() ? 4 : Integer.MAX_VALUE;
        int longestText = random.nextBoolean() ? 20 : 300;
        return Stream.generate(() -> new Row(
                        random.nextInt(),
                        random.nextInt(nullOneIn) == 0 ? null : random.nextLong() / 10_000,
                        random.nextInt(nullOneIn) == 0
                                ? null
                                : random.ints(random.nextInt(longestText), 'a', 'z')
                                        .collect(
                                                StringBuilder::new,
                                                StringBuilder::appendCodePoint,
                                                StringBuilder::append)
                                        .toString()))
                .limit(count)
                .toList();
    }

    static VectorSchemaRoot toBatch(
            List<Row> rows, int partitions, ToIntFunction<Row> partition, BufferAllocator allocator) {
        List<DataType> types = new ArrayList<>(TYPES);
        if (partitions > 1) {
            types.add(Primitive.INT);
        }
        VectorSchemaRoot batch = VectorSchemaRoot.create(ArrowSchemas.exported(types), allocator);
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            ((IntVector) batch.getVector(0)).setSafe(i, row.id);
            if (row.cents != null) {
                ((DecimalVector) batch.getVector(1)).setSafe(i, BigDecimal.valueOf(row.cents, 2));
            }
            if (row.text != null) {
                ((VarCharVector) batch.getVector(2)).setSafe(i, row.text.getBytes(StandardCharsets.UTF_8));
            }
            if (partitions > 1) {
                ((IntVector) batch.getVector(3)).setSafe(i, partition.applyAsInt(row));
            }
        }
        batch.setRowCount(rows.size());
        return batch;
    }

    static List<Row> of(VectorSchemaRoot batch) {
        return IntStream.range(0, batch.getRowCount())
                .mapToObj(i -> new Row(
                        (Integer) batch.getVector(0).getObject(i),
                        (Long) batch.getVector(1).getObject(i),
                        Objects.toString(batch.getVector(2).getObject(i), null)))
                .toList();
    }

    static List<Row> drain(ShuffleReader reader, BufferAllocator allocator) {
        List<Row> rows = new ArrayList<>();
        try (reader;
                VectorSchemaRoot root = VectorSchemaRoot.create(ArrowSchemas.loadable(TYPES), allocator)) {
            for (ArrowRecordBatch next = reader.next(); next != null; next = reader.next()) {
                try (ArrowRecordBatch batch = next) {
                    new VectorLoader(root).load(batch);
                    rows.addAll(of(root));
                }
            }
        }
        return rows;
    }
}
