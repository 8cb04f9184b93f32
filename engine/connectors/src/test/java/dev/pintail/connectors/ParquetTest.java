package dev.pintail.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.connectors.format.OpenScan;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.table.ValueRange;
import dev.pintail.protocol.type.DataSize;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetTest extends Harness {
    private static final int GROUP = 2048;
    private static final String NUMBERS =
            "SELECT range AS id, 'kind' || range % 3 AS kind, (range / 100 - 5)::DECIMAL(20,2) AS price, "
                    + "repeat(md5(range::VARCHAR), 2) AS noise, [{'n': range}] AS nested FROM range(" + 10 * GROUP
                    + ")";

    @Test
    void mapsTypesAsSparkDoes() {
        Table table = table(write("types.parquet", """
                SELECT 255::UTINYINT a, 65535::USMALLINT b, 4294967295::UINTEGER c, 18446744073709551615::UBIGINT d,
                  TIMESTAMP '2020-01-02 03:04:05' e, TIMESTAMPTZ '2020-01-02 03:04:05+01' f, 'x'::BLOB g,
                  MAP {'k': [1]} h, {'x y': 1.5::DECIMAL(4,1)} i"""));
        assertThat(table.schema())
                .isEqualTo(
                        fields(
                                "a:smallint,b:int,c:bigint,d:decimal(20,0),e:timestamp_ntz,f:timestamp,g:binary,h:map<string,array<int>>,i:struct<`x y`:decimal(4,1)>"));
        assertThat(rows(table))
                .containsExactly(
                        "255|65535|4294967295|18446744073709551615|2020-01-02 03:04:05|2020-01-02 02:04:05+00|x|{k=[1]}|{'x y': 1.5}");
        assertThat(table.statistics(2).range().orElseThrow().min()).isEqualTo("4294967295");
    }

    @Test
    void givesStatisticsAndPrunesRowGroups() {
        Table table = table(write("numbers.parquet", NUMBERS));
        assertThat(table.rows()).isEqualTo(10 * GROUP);
        assertThat(table.statistics(2).range())
                .contains(new ValueRange(new BigDecimal("-5.00"), new BigDecimal("199.79")));
        assertThat(table.statistics(1).distinctValues()).hasValue(3);
        assertThat(table.statistics(1).averageWidth()).isEqualTo("kind0".length() + Integer.BYTES);
        assertThat(table.splits(List.of(
                        new ColumnRange(0, new ValueRange(BigDecimal.valueOf(GROUP - 1), BigDecimal.valueOf(GROUP))))))
                .map(Split::from)
                .containsExactly(0L, (long) GROUP);
    }

    @Test
    void readsExactlyTheSplitsItIsGivenInOrder() {
        String name = write("it's [a] *.parquet", NUMBERS);
        write("it's a decoy.parquet", NUMBERS);
        Random random = new Random(3);
        for (Table table : List.of(table(name), table(onS3(name)))) {
            for (int round = 0; round < 6; round++) {
                List<Split> some = new ArrayList<>(table.splits(List.of()));
                some.removeIf(_ -> random.nextInt(3) == 0);
                Collections.rotate(some, round % 3);
                List<String> expected = some.stream()
                        .flatMap(split ->
                                LongStream.range(split.from(), split.to()).boxed())
                        .filter(id -> id % 3 == 1)
                        .map(id -> id + "|" + id)
                        .toList();
                assertThat(rows(table, some, "SELECT c0, c4[1].n FROM input0 WHERE c1 = 'kind1'"))
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void aBackslashBesideGlobCharactersIsPartOfTheName() {
        write("[a]]b.parquet", "SELECT 1");
        write("[a]_b.parquet", "SELECT 2");
        assertThat(rows(table(file("[a]\\b.parquet", bytes(write("c.parquet", "SELECT 3"))))))
                .containsExactly("3");
    }

    @Test
    void fetchesOnlyTheColumnsAskedForAndOnlyOnce() {
        Table table = table(onS3(write("numbers.parquet", NUMBERS)));
        for (DataSize expected : List.of(table.statistics(0).storedSize(), DataSize.ZERO)) {
            try (OpenScan scan = scans.open(table.scan(List.of(0)), table.splits(List.of()))) {
                assertThat(scan.fetched()).isEqualTo(expected);
            }
        }
        assertThat(run(table.scan(List.of()), table.splits(List.of()).subList(1, 4), "SELECT count(c0) FROM input0"))
                .containsExactly(List.of(String.valueOf(3 * GROUP)));
    }

    @Test
    void letsTheKernelPushDownAndEstimate() {
        Table table = table(write("numbers.parquet", NUMBERS));
        List<Split> splits = table.splits(List.of()).subList(2, 5);
        assertThat(rows(table, splits, "EXPLAIN (FORMAT json) SELECT c1 FROM input0")
                        .getFirst())
                .contains("\"" + 3 * GROUP + "\"");
        assertThat(rows(table, splits, "EXPLAIN (FORMAT json) SELECT c1 FROM input0 WHERE c0 = 5000")
                        .getFirst())
                .contains("id=5000")
                .doesNotContain("noise", "\"FILTER\"");
    }

    @Test
    void aFilesOwnRowNumberColumnIsJustData() {
        Table table = table(write("numbered.parquet", "SELECT 7 AS file_row_number FROM range(" + 3 * GROUP + ")"));
        assertThat(table.splits(List.of()).stream()
                        .flatMap(split -> rows(table, List.of(split), "FROM input0").stream()))
                .hasSize(3 * GROUP)
                .containsOnly("7");
    }

    @Test
    void matchesColumnsByNameAndRefusesTypesThatConflict() {
        write("a.parquet", "SELECT 1 AS x, 2 AS y");
        write("b.parquet", "SELECT 4 AS y, 3 AS x");
        assertThat(rows(table("."))).containsExactly("1|2", "3|4");
        write("c.parquet", "SELECT 5 AS x, '6' AS y");
        assertFails(
                ErrorCode.TYPE_MISMATCH, "a.parquet but string in " + folder.resolve("c.parquet"), () -> table("."));
        assertThat(rows(table(new Source(".", "parquet", fields("x:int"), Map.of()))))
                .containsExactly("1", "3", "5");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {
                "version; 2.4.8; DATE '1582-10-14'",
                "sql.parquet.row.metadata; {}; [{'n': 1, 'm': MAP {1: DATE '1000-01-01'}}]",
                "legacyDateTime; x; DATE '0001-01-01'",
                "legacyINT96; x; TIMESTAMPTZ '1899-12-31 23:59:59+00'",
                "version; 3.0.1; TIMESTAMPTZ '1000-01-01 00:00:00+00'"
            })
    void refusesEarlyValuesInSparksHybridCalendar(String mark, String text, String early) {
        String query =
                "SELECT DATE '1582-10-15' AS d, [TIMESTAMPTZ '1900-01-01 00:00:00+00'] AS t, " + early + " AS early";
        String name = writeMarked(query, mark, text);
        for (Table table : List.of(table(name), table(onS3(name)))) {
            assertFails(ErrorCode.BAD_FILE, "[UNSUPPORTED] The column 'early'", () -> rows(table));
            assertThat(run(
                            table.scan(List.of(0, 1)),
                            table.splits(List.of()),
                            "SELECT c0::VARCHAR, year(c1[1]) FROM input0"))
                    .containsExactly(List.of("1582-10-15", "1900"));
        }
        assertThat(rows(table(writeMarked(query, "version", "3.1.0")))).hasSize(1);
    }

    @Test
    void earlyBoundsInTheHybridCalendarSkipNothing() {
        BigDecimal day = BigDecimal.valueOf(LocalDate.of(1000, 1, 1).toEpochDay());
        assertThat(table(writeMarked("SELECT DATE '1000-01-06'", "version", "2.4.8"))
                        .splits(List.of(new ColumnRange(0, new ValueRange(day, day)))))
                .hasSize(1);
    }

    @Test
    void aDamagedFileIsNamed() {
        byte[] whole = bytes(write("whole.parquet", NUMBERS));
        for (byte[] damaged : List.of(
                new byte[0],
                Arrays.copyOf(whole, whole.length / 2),
                Arrays.copyOfRange(whole, whole.length / 2, whole.length))) {
            assertFails(ErrorCode.BAD_FILE, "cut.parquet", () -> table(file("cut.parquet", damaged)));
        }
    }

    @Test
    void aFileThatChangesUnderAJobIsNoticed() {
        Table table = table(write("a.parquet", "SELECT 1 AS x"));
        try (OpenScan scan = scans.open(table.scan(List.of(0)), table.splits(List.of()))) {
            write("a.parquet", "SELECT 2 AS x, 3 AS y");
            assertFails(ErrorCode.INPUT_CHANGED, "a.parquet", scan::checkUnchanged);
        }
        assertFails(ErrorCode.INPUT_CHANGED, "a.parquet", () -> rows(table));
        assertThat(rows(table("a.parquet"))).containsExactly("2|3");
    }

    private String writeMarked(String query, String mark, String text) {
        execute("COPY (%s) TO %s (KV_METADATA {'org.apache.spark.%s': '%s'})"
                .formatted(
                        query, KernelSql.string(folder.resolve("marked.parquet").toString()), mark, text));
        return "marked.parquet";
    }

    private String write(String name, String query) {
        execute("COPY (%s) TO %s (FORMAT parquet, ROW_GROUP_SIZE %s)"
                .formatted(query, KernelSql.string(folder.resolve(name).toString()), GROUP));
        return name;
    }
}
