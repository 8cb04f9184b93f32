package dev.pintail.sdk.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.type.Field;
import dev.pintail.sdk.batch.ArrowStreams;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.batch.BatchBuilder;
import dev.pintail.sdk.batch.Vector;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.util.Text;
import org.junit.jupiter.api.Test;

class RowsTest {
    private static final List<Field> SCHEMA = SchemaText.parse("struct<id:bigint,name:string,price:decimal(4,2)>");
    private static final Encoder<Row> ENCODER = Encoders.rows(SCHEMA);

    private final Samples samples = new Samples(1);

    @Test
    void arrowJavaReadsWhatWeWriteAndWeReadWhatItWrites() throws IOException {
        for (int i = 0; i < 150; i++) {
            List<Field> schema = samples.schema(3);
            Encoder<Row> encoder = Trips.serialised(Encoders.rows(schema));
            List<Row> rows = Stream.generate(() -> samples.row(schema))
                    .limit(1 + samples.below(30))
                    .toList();
            byte[] ours = ArrowStreams.write(schema, encoder.encode(rows));

            ByteArrayOutputStream theirs = new ByteArrayOutputStream();
            try (BufferAllocator allocator = new RootAllocator();
                    ArrowStreamReader reader = new ArrowStreamReader(new ByteArrayInputStream(ours), allocator);
                    ArrowStreamWriter writer = new ArrowStreamWriter(reader.getVectorSchemaRoot(), null, theirs)) {
                VectorSchemaRoot root = reader.getVectorSchemaRoot();
                assertThat(reader.loadNextBatch()).isTrue();

                assertThat(IntStream.range(0, root.getRowCount())
                                .mapToObj(row -> arrowRow(root.getFieldVectors(), row))
                                .toList())
                        .isEqualTo(plain(rows));
                writer.writeBatch();
            }
            assertThat(plain(Trips.read(encoder, theirs.toByteArray()))).isEqualTo(plain(rows));
        }
    }

    @Test
    void aWriterIsReusedAndItsBatchesAreReadOffTheHeap() {
        for (int i = 0; i < 50; i++) {
            List<Field> schema = samples.schema(2);
            Encoder<Row> encoder = Encoders.rows(schema);
            BatchWriter<Row> writer = encoder.writer();
            for (int batches = 0; batches < 5; batches++) {
                List<Row> rows = samples.several(() -> samples.row(schema));
                List<Row> read = new ArrayList<>();
                rows.forEach(writer::add);
                writer.flush(batch -> read.addAll(encoder.decode(new Batch(batch.rows(), direct(batch.columns())))));
                assertThat(plain(read)).isEqualTo(plain(rows));
            }
        }
    }

    @Test
    void aRowListHasTheRowsOfItsBatches() {
        for (int i = 0; i < 100; i++) {
            List<Field> schema = samples.schema(2);
            List<Row> written = new ArrayList<>();
            List<Batch> batches = new ArrayList<>();
            for (int batch = 0; batch < 4; batch++) {
                List<Row> rows = samples.several(() -> samples.row(schema));
                written.addAll(rows);
                batches.addAll(Encoders.rows(schema).encode(rows));
                batches.add(new BatchBuilder(Encoders.rows(schema).types()).build());
            }
            List<Row> list = new RowList(schema, batches.iterator());

            assertThat(plain(list)).isEqualTo(plain(written));
            assertThat(plain(Trips.serialised(list))).isEqualTo(plain(written));
            assertThatThrownBy(() -> list.get(written.size())).isInstanceOf(IndexOutOfBoundsException.class);
        }
    }

    @Test
    void aRowListChangesAsAnArrayListDoes() {
        List<Row> rows = LongStream.range(0, 9)
                .mapToObj(id -> Row.of(id, "a" + id, null))
                .toList();
        List<Consumer<List<Row>>> changes = List.of(
                list -> list.add(rows.get(0)),
                list -> list.addAll(2, rows),
                list -> list.remove(3),
                list -> list.removeIf(row -> row.getLong(0) % 2 == 0),
                list -> list.removeAll(rows.subList(1, 4)),
                list -> list.retainAll(rows.subList(1, 4)),
                list -> list.subList(2, 5).clear(),
                list -> list.sort(Comparator.comparing(row -> -row.getLong(0))),
                List::clear);
        for (Consumer<List<Row>> change : changes) {
            List<Row> actual = new RowList(SCHEMA, ENCODER.encode(rows).iterator());
            List<Row> expected = new ArrayList<>(rows);
            change.accept(actual);
            change.accept(expected);
            assertThat(actual).isEqualTo(expected).isNotEqualTo(rows);
        }
    }

    @Test
    void aRowListMakesALargeOrMutableValueJustOnce() {
        List<Field> schema = SchemaText.parse("struct<id:int,text:string,tags:array<int>,bytes:binary>");
        Row written = Row.of(7, "x".repeat(1000), List.of(1), new byte[] {2});
        Row row = new RowList(
                        schema, Encoders.rows(schema).encode(List.of(written)).iterator())
                .get(0);

        assertThat(row).isEqualTo(written).hasSameHashCodeAs(written);
        assertThat(row.getLong(0)).isEqualTo(7);
        for (int column = 1; column < schema.size(); column++) {
            assertThat(row.get(column)).isSameAs(row.get(column));
        }
    }

    @Test
    void aBatchIsFullByRowsOrByBytes() {
        assertThat(Encoders.of(Byte.class).encode(Collections.nCopies(100_000, (byte) 1)))
                .hasSizeBetween(2, 20);
        assertThat(Encoders.of(String.class).encode(Collections.nCopies(10, "x".repeat(1 << 20))))
                .hasSizeBetween(2, 10);
    }

    @Test
    void aStreamCutAnywhereFails() {
        List<Batch> batch = ENCODER.encode(List.of(Row.of(1, "a", null)));
        byte[] whole = ArrowStreams.write(SCHEMA, List.of(batch.get(0), batch.get(0)));
        assertThat(Trips.read(ENCODER, whole)).hasSize(2);
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> Trips.read(ENCODER, cut)).hasMessageContaining("cut short");
        }
    }

    @Test
    void aStreamOfOtherTypesFails() {
        byte[] longs = ArrowStreams.write(Encoders.of(Long.class).schema(), List.of());
        assertThatThrownBy(() -> Trips.read(Encoders.of(Integer.class), longs)).hasMessageContaining("other types");
    }

    @Test
    void aValueThatDoesNotFitNamesItsColumn() {
        assertThatThrownBy(() -> ENCODER.encode(List.of(Row.of(1, 2, null))))
                .hasMessage("Column 'name': A java.lang.Integer is not a value of type string");
        assertThatThrownBy(() -> ENCODER.encode(List.of(Row.of(1, "a", 100))))
                .hasMessageStartingWith("Column 'price': 100 does not fit");
        assertThatThrownBy(() -> ENCODER.encode(List.of(Row.of(1)))).hasMessageContaining("1 values");
    }

    @Test
    void aRowIsReadByPositionOrByName() {
        Row row = Trips.serialised(
                Trips.through(ENCODER, List.of(Row.of(7, null, 2))).get(0));

        assertThat(row).isEqualTo(Row.of(7L, null, new BigDecimal("2.00"))).hasToString("[7,null,2.00]");
        assertThat(row.schema()).isEqualTo(SCHEMA);
        assertThat(row.<Long>getAs("ID")).isEqualTo(7);
        assertThat(row.getString(1)).isNull();
        assertThat(Row.of((byte) 3).getLong(0)).isEqualTo(3);
        assertThatThrownBy(() -> row.getInt(0)).hasMessage("Column 'id' holds a value of class Long, not Integer");
        assertThatThrownBy(() -> row.getLong(1)).hasMessageStartingWith("Column 'name' is null");
        assertThatThrownBy(() -> row.getAs("cost")).hasMessageEndingWith("id, name, price");
    }

    private static List<Vector> direct(List<Vector> vectors) {
        return vectors.stream()
                .map(vector -> new Vector(
                        vector.type(),
                        vector.length(),
                        vector.nullCount(),
                        vector.buffers().stream()
                                .map(heap -> ByteBuffer.allocateDirect(heap.remaining())
                                        .put(heap)
                                        .flip())
                                .toList(),
                        direct(vector.children())))
                .toList();
    }

    private static List<Object> arrowRow(List<? extends ValueVector> vectors, int row) {
        return vectors.stream().map(vector -> arrowValue(vector, row)).toList();
    }

    private static Object arrowValue(ValueVector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        if (vector instanceof ListVector list) {
            return IntStream.range(list.getElementStartIndex(row), list.getElementEndIndex(row))
                    .mapToObj(i -> arrowValue(list.getDataVector(), i))
                    .toList();
        }
        if (vector instanceof StructVector struct) {
            return arrowRow(struct.getChildrenFromFields(), row);
        }
        if (vector instanceof TimeStampVector times) {
            Instant instant = Instant.EPOCH.plus(times.get(row), ChronoUnit.MICROS);
            return vector.getField().getType().toString().contains("UTC")
                    ? instant
                    : LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
        }
        return vector instanceof DateDayVector dates
                ? LocalDate.ofEpochDay(dates.get(row))
                : plain(vector.getObject(row));
    }

    /** A value as nested lists of comparable things. */
    private static Object plain(Object value) {
        if (value instanceof Row row) {
            return plain(row.toList());
        }
        if (value instanceof Map<?, ?> map) {
            return plain(map.entrySet().stream()
                    .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
                    .toList());
        }
        if (value instanceof List<?> list) {
            return list.stream().map(RowsTest::plain).toList();
        }
        if (value instanceof Period period) {
            return (int) period.toTotalMonths();
        }
        if (value instanceof Duration duration) {
            return plain(
                    duration.equals(Duration.ofDays(duration.toDays()))
                            ? duration.toDays()
                            : duration.dividedBy(Duration.ofNanos(1000)));
        }
        if (value instanceof Long number && number == number.intValue()) {
            return number.intValue();
        }
        return value instanceof byte[] bytes
                ? HexFormat.of().formatHex(bytes)
                : value instanceof Text text ? text.toString() : value;
    }
}
