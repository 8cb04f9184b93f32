package dev.pintail.connectors.decoded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.connectors.avro.AvroFile;
import dev.pintail.connectors.avro.AvroSink;
import dev.pintail.connectors.format.RowSinkFormat;
import dev.pintail.connectors.format.RowWriter;
import dev.pintail.connectors.orc.OrcSink;
import dev.pintail.connectors.orc.OrcStripes;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.StructType;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.LongStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecodedFilesTest {
    private static final int ROWS = 20_000;
    private static final List<Field> SCHEMA =
            ((StructType) DataType.parse("struct<id:bigint,lists:array<array<bigint>>,day:date>")).fields();

    @AutoClose
    private final Storage storage = new Storage();

    private final Path file;

    DecodedFilesTest(@TempDir Path folder) {
        this.file = folder.resolve("data");
    }

    @ParameterizedTest
    @ValueSource(ints = {999, 65_537, 10_000_000})
    void eachAvroRecordIsInOnePartHoweverTheFileIsCut(int partBytes) throws IOException {
        write(new AvroSink(Map.of()));
        List<Object[]> rows = new ArrayList<>();
        for (ByteRange part : bytes().file().extent().pieces(new DataSize(partBytes))) {
            rows.addAll(read(AvroFile.open(bytes()), part, List.of(0, 1, 2)));
        }
        assertThat(Arrays.deepEquals(
                        rows.toArray(),
                        LongStream.range(0, ROWS)
                                .mapToObj(DecodedFilesTest::row)
                                .toArray()))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"zstd", "snappy", "zlib", "lz4", "lzo", "none"})
    void orcKeepsListsThatOutgrowABatchAndDaysThatTheJulianCalendarSkips(String codec) throws IOException {
        write(new OrcSink(Map.of("compression", codec)));
        Decoder decoder = OrcStripes.open(bytes());
        assertThat(decoder.schema()).isEqualTo(SCHEMA);
        Object[] rows =
                read(decoder, decoder.parts().getFirst(), List.of(0, 1, 2)).toArray();
        assertThat(Arrays.deepEquals(
                        rows,
                        LongStream.range(0, ROWS)
                                .mapToObj(DecodedFilesTest::row)
                                .toArray()))
                .isTrue();
    }

    @Test
    void eachOrcStripeIsAPartAndACharKeepsItsLength() throws IOException {
        TypeDescription schema = TypeDescription.fromString("struct<id:bigint,code:char(2)>");
        OrcFile.WriterOptions options =
                OrcFile.writerOptions(new Configuration(false)).setSchema(schema);
        options.physicalWriter(new PhysicalFsWriter(
                new FSDataOutputStream(Files.newOutputStream(file), null), options, new WriterEncryptionVariant[0]));
        try (Writer writer = new WriterImpl(null, new org.apache.hadoop.fs.Path("/stripes"), options)) {
            for (String code : List.of("a", "bc", "def")) {
                VectorizedRowBatch batch = schema.createRowBatch();
                ((LongColumnVector) batch.cols[0]).vector[0] = code.length();
                ((BytesColumnVector) batch.cols[1]).setRef(0, code.getBytes(StandardCharsets.UTF_8), 0, code.length());
                batch.size = 1;
                writer.addRowBatch(batch);
                writer.writeIntermediateFooter();
            }
        }
        Decoder decoder = OrcStripes.open(bytes());
        List<ByteRange> parts = decoder.parts();
        assertThat(parts).hasSize(3);
        for (int part = 0; part < parts.size(); part++) {
            assertThat(read(decoder, parts.get(part), List.of(0))).containsExactly(new Object[] {part + 1L});
        }
        assertThat(read(decoder, parts.get(1), List.of(1))).hasSize(1);
        assertThat(decoder.charLengths()).containsExactly(Map.entry("code", 2));
    }

    @Test
    void anAvroFileThatIsCutShortNeverGivesFewerRows() throws IOException {
        write(new AvroSink(Map.of("compression", "uncompressed")));
        byte[] whole = Files.readAllBytes(file);
        for (int length : List.of(3, 100, whole.length / 2, whole.length - 16, whole.length - 1)) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> AvroFile.open(bytes())).isInstanceOf(IOException.class);
        }
        // The last block has lost its middle, and the file still ends as it should.
        Files.write(file, Arrays.copyOf(whole, whole.length - 100));
        Files.write(file, Arrays.copyOfRange(whole, whole.length - 16, whole.length), StandardOpenOption.APPEND);
        assertThatThrownBy(() -> read(AvroFile.open(bytes()), bytes().file().extent(), List.of(0)))
                .hasMessageContaining("cut short");
    }

    @Test
    void aRecordThatHoldsItselfIsRefused() throws IOException {
        Schema schema = new Schema.Parser()
                .parse("{'type':'record','name':'node','fields':[{'name':'next','type':['null','node']}]}"
                        .replace('\'', '"'));
        new DataFileWriter<>(new GenericDatumWriter<>())
                .create(schema, file.toFile())
                .close();
        assertThatThrownBy(() -> AvroFile.open(bytes())).hasMessageContaining("holds itself");
    }

    @Test
    void hybridDaysKeepTheFieldsThatJavasOldCalendarGivesThem() {
        Calendar hybrid = new GregorianCalendar(TimeZone.getTimeZone("UTC"));
        for (long day = -730_000; day < -140_000; day++) {
            hybrid.setTimeInMillis(Duration.ofDays(day).toMillis());
            int year = hybrid.get(Calendar.ERA) == GregorianCalendar.AD
                    ? hybrid.get(Calendar.YEAR)
                    : 1 - hybrid.get(Calendar.YEAR);
            long expected =
                    LocalDate.of(year, hybrid.get(Calendar.MONTH) + 1, 1).toEpochDay()
                            + hybrid.get(Calendar.DAY_OF_MONTH)
                            - 1;
            assertThat(JulianDays.day(day)).isEqualTo(expected);
        }
    }

    private static @Nullable Object[] row(long id) {
        @Nullable Object[] inner = {id, null, -id};
        return new @Nullable Object[] {
            id, id % 7 == 0 ? null : new @Nullable Object[] {inner, null, inner}, id - 150_000
        };
    }

    private void write(RowSinkFormat format) {
        try (RowWriter writer = format.open(SCHEMA, file)) {
            LongStream.range(0, ROWS).mapToObj(DecodedFilesTest::row).forEach(writer::write);
            writer.finish();
        }
    }

    private FileBytes bytes() {
        return new FileBytes(storage, storage.find(new Location.Local(file)).orElseThrow());
    }

    private static List<Object[]> read(Decoder decoder, ByteRange part, List<Integer> columns) throws IOException {
        Decoder.Rows rows = decoder.read(part, columns);
        List<Object[]> all = new ArrayList<>();
        for (Object[] row = rows.next(); row != null; row = rows.next()) {
            all.add(row);
        }
        return all;
    }
}
