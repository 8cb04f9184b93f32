package dev.pintail.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Splits;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.table.ValueRange;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.ActivityLog;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.Location;
import dev.pintail.storage.Watched;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tables of too many Parquet files for planning to read every footer. The second file is never in the sample. */
class ManyFilesTest extends Harness {
    private static final int FILES = 600;
    private static final int GROUP = 2048;
    private static final String USUAL = "SELECT 1 AS id, 1.5::DECIMAL(18,2) AS price, DATE '2020-01-01' AS day";
    private static final String SECOND = "t/part=a/0001.parquet";

    @BeforeEach
    void linkFiles() throws IOException {
        Path first = folder.resolve(write("usual.parquet", USUAL, ""));
        for (int file = 0; file < FILES; file++) {
            Path partition = Files.createDirectories(folder.resolve(file < 3 ? "t/part=a" : "t/part=b"));
            Files.createLink(partition.resolve("%04d.parquet".formatted(file)), first);
        }
    }

    @Test
    void planningReadsASampleOfTheFooters() {
        Set<String> read = ConcurrentHashMap.newKeySet();
        Table table = new Tables(Watched.reads(file -> read.add(file.name())))
                .open(Source.at("t"), folder, (_, _) -> List.of());

        assertThat(table.rows()).isEqualTo(FILES);
        assertThat(table.splits(List.of())).hasSize(FILES);
        assertThat(read).hasSize(64).contains("0000.parquet", "0599.parquet").doesNotContain("0001.parquet");
    }

    @Test
    void aSampleGivesNoBoundsAndSkipsNothing() {
        write(SECOND, "SELECT DATE '2021-01-01' AS day, 1234567890123456.78::DECIMAL(18,2) AS price", "");
        Table table = table("t");
        ValueRange large = new ValueRange(BigDecimal.TEN, null);

        assertThat(table.statistics(1).range()).isEmpty();
        assertThat(rows(
                        table,
                        table.splits(List.of(new ColumnRange(1, large))),
                        "SELECT c0 IS NULL, c1, c3 FROM input0 WHERE c1 > 10"))
                .containsExactly("true|1234567890123456.78|a");
    }

    @Test
    void aFileThatTheSampleDoesNotCoverFailsByName() {
        write(SECOND, "SELECT 1 AS id, 'new' AS note", "");
        assertFails(
                ErrorCode.TYPE_MISMATCH,
                "'note' is string in " + folder.resolve(SECOND) + ", but absent",
                () -> firstRows(table("t")));
        assertThat(firstRows(table(source("true")))).contains("1|null|null|new|a");
        assertThat(firstRows(table(source("false")))).contains("1|null|null|a");

        write(SECOND, "SELECT 5000000000 AS id", "");
        assertFails(
                ErrorCode.TYPE_MISMATCH, "'id' is bigint in " + folder.resolve(SECOND), () -> firstRows(table("t")));
        assertFails(ErrorCode.TYPE_MISMATCH, "cannot be read as int", () -> firstRows(table(source("false"))));
    }

    @Test
    void tasksNoticeTheHybridCalendar() {
        write(SECOND, "SELECT DATE '1000-01-01' AS day", ", KV_METADATA {'org.apache.spark.version': '2.4.8'}");

        assertFails(ErrorCode.BAD_FILE, "[UNSUPPORTED] The column 'day'", () -> firstRows(table("t")));
    }

    @Test
    void fewFilesThatAreLeftByPruningAreAllRead() {
        write(SECOND, "SELECT 7 AS id", "");

        assertThat(table("t").where(List.of(3), "t.c0 = 'a'").statistics(0).range())
                .contains(new ValueRange(BigDecimal.ONE, BigDecimal.valueOf(7)));
    }

    @Test
    void tasksDivideAndSkipRowGroups() {
        Table many = table("t/part=b");
        String name = write(
                "large.parquet",
                "SELECT range::INT AS id, (hash(range) % 1000000000000000)::DECIMAL(18,2) AS price FROM range("
                        + 40 * GROUP + ")",
                "");
        Split whole = Splits.merge(table(new Source(onS3(name), "parquet", fields("id:int"), Map.of()))
                        .splits(List.of()))
                .getFirst();
        long size = whole.fileSize().bytes();
        List<String> ids = new ArrayList<>();
        for (ByteRange bytes : new ByteRange(0, size).pieces(new DataSize(size / 3))) {
            run(many.scan(List.of(0)), List.of(stretch(whole, bytes, null)), "FROM input0")
                    .forEach(ids::addAll);
        }
        assertThat(ids)
                .isEqualTo(IntStream.range(0, 40 * GROUP)
                        .mapToObj(Integer::toString)
                        .toList());

        String firstGroup = Json.write(new ColumnRange[] {new ColumnRange(0, new ValueRange(null, BigDecimal.TEN))});
        assertThat(run(
                        many.scan(List.of(0)),
                        List.of(stretch(whole, new ByteRange(0, size), firstGroup)),
                        "FROM input0"))
                .hasSize(GROUP);
    }

    @Test
    void aSmallFileOnS3TakesATaskOneRequest() {
        Table table = table(onS3("usual.parquet"));
        ActivityLog log = new ActivityLog(10);

        try (OpenScan scan = log.within(() -> scans.open(table.scan(List.of(0, 2)), table.splits(List.of())))) {
            assertThat(scan.fetched().bytes()).isEqualTo(bytes("usual.parquet").length);
        }
        assertThat(log.activities()).hasSize(1);
        assertThat(rows(table)).containsExactly("1|1.50|2020-01-01");
    }

    private static Split stretch(Split file, ByteRange bytes, @Nullable String ranges) {
        return new Split(
                file.location(),
                file.version(),
                file.fileSize(),
                bytes.start(),
                bytes.end(),
                new DataSize(bytes.length()),
                ranges);
    }

    private static Source source(String mergeSchema) {
        return new Source("t", "parquet", List.of(), options("mergeSchema", mergeSchema));
    }

    private List<String> firstRows(Table table) {
        return rows(table, table.splits(List.of()).subList(0, 3), "SELECT COLUMNS(*)::VARCHAR FROM input0");
    }

    private String write(String name, String query, String options) {
        // Removing a link changes the others' versions, but writing through it would change their rows.
        storage.delete(new Location.Local(folder.resolve(name)));
        execute("COPY (%s) TO %s (FORMAT parquet, ROW_GROUP_SIZE %s%s)"
                .formatted(query, KernelSql.string(folder.resolve(name).toString()), GROUP, options));
        return name;
    }
}
