package dev.pintail.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.table.ValueRange;
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.Location;
import dev.pintail.storage.S3Server;
import dev.pintail.storage.dataset.Commit;
import dev.pintail.storage.dataset.SaveRules;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionsTest extends Harness {
    private static final List<Field> KEYED = fields("k:string,s:string");

    @ParameterizedTest
    @CsvSource({"parquet, false", "csv, false", "json, false", "text, false", "parquet, true", "text, true"})
    void everyFormatReadsBackWithItsPartitionColumnsLast(String format, boolean remote) {
        Location out = remote ? S3Server.newFolder() : new Location.Local(folder.resolve("out"));
        Sink.Write write = new Sink.Write(0, out.toString(), format, Map.of(), Sink.Mode.REFUSE, List.of("N", "day"));
        List<Field> schema = fields("day:date,s:string,n:int");
        SaveRules rules = Sinks.check(write, schema);
        Commit commit = new Commit(storage, "job", 0);
        Location staging = commit.begin(out, rules).orElseThrow();
        List<String> names = stage(
                new Output.DataFiles(staging.toString(), format, Map.of(), write.partitionBy()),
                schema,
                "VALUES ('1970-01-02', 'a', 1), ('1970-01-03', 'b', 2), ('1970-01-02', 'c', 1), (NULL, 'd', 2)");
        Commit.Staged staged =
                new Commit.Staged(out, rules, names.stream().map(staging::child).toList());
        assertThat(commit.publish(commit.prepare(List.of(staged), _ -> {}), _ -> {}))
                .isTrue();
        commit.discard(List.of(out));

        Table table = table(new Source(out.toString(), format, List.of(), Map.of()));
        assertThat(table.schema().subList(1, table.schema().size())).isEqualTo(fields("n:int,day:date"));
        assertThat(rows(table)).containsExactly("a|1|1970-01-02", "c|1|1970-01-02", "b|2|1970-01-03", "d|2|null");
        assertThat(table.statistics(1).range()).contains(new ValueRange(BigDecimal.ONE, BigDecimal.TWO));
        assertThat(table.statistics(2).distinctValues()).hasValue(2);
        assertThat(rows(table.where(List.of(2), "t.c0 > DATE '1970-01-02'"))).containsExactly("b|2|1970-01-03");
        List<Split> all = table.splits(List.of());
        assertThat(run(table.scan(List.of(1)), all, "SELECT sum(c0) FROM input0"))
                .containsExactly(List.of("6"));
        assertThat(run(table.scan(List.of()), all, "SELECT count(*) FROM input0"))
                .containsExactly(List.of("4"));
        assertThat(cache).isDirectoryNotContaining("glob:**.scratch");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "string; '../../x'; ..%2F..%2Fx",
                "string; 'a b:c=d%é{}[]^#?*\\'; a b%3Ac%3Dd%25é%7B}%5B%5D%5E%23%3F%2A%5C",
                "string; ''), ('a', NULL; __HIVE_DEFAULT_PARTITION__",
                "timestamp; '2020-01-02 03:04:05.50+01'; 2020-01-02 02%3A04%3A05.5",
                "double; 1e10; 1.0E10",
                "decimal(2,2); 0.5; 0.50",
                "bigint; -7; -7",
                "int; NULL; __HIVE_DEFAULT_PARTITION__",
                "date; '0001-02-03'; 0001-02-03",
                "boolean; true; true"
            })
    void namesFoldersAsSparkDoes(String type, String value, String name) {
        assertThat(stage(byKey("csv"), fields("s:string,k:" + type), "VALUES ('a', " + value + ")"))
                .containsExactly("k=" + name + "/part-00000-job-a0.csv");
    }

    @Test
    void anyValueReadsBackTheSameFromManyFolders() {
        Random random = new Random(7);
        String alphabet = "ab./\\%41=*[?'\" \n\0é";
        List<String> keys = Stream.concat(
                        Stream.of("..", "NULL", "__HIVE_DEFAULT_PARTITION__", "é".repeat(120)),
                        Stream.generate(() -> random.ints(1 + random.nextInt(5), 0, alphabet.length())
                                        .mapToObj(index -> alphabet.substring(index, index + 1))
                                        .collect(Collectors.joining()))
                                .limit(150))
                .toList();
        stage(
                byKey("parquet"),
                KEYED,
                keys.stream()
                        .map(key -> "(" + KernelSql.string(key) + ", 's')")
                        .collect(Collectors.joining(", ", "VALUES ", "")));
        assertThat(rows(table(".")))
                .containsExactlyInAnyOrderElementsOf(
                        keys.stream().map(key -> "s|" + key).toList());
    }

    @Test
    void aPartitionThatTheKernelWritesInSeveralFilesLosesNone() {
        List<String> names = stage(byKey("text"), KEYED, "SELECT range % 110, '' FROM range(600000)");
        assertThat(names).hasSizeGreaterThan(110).doesNotHaveDuplicates();
        Table table = table(new Source(".", "text", List.of(), Map.of()));
        assertThat(rows(table, table.splits(List.of()), "SELECT count(*), count(DISTINCT c1) FROM input0"))
                .containsExactly("600000|110");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "1,-20,__HIVE_DEFAULT_PARTITION__; int",
                "1,3000000000; bigint",
                "1,10000000000000000000; decimal(20,0)",
                "1,2.50,NaN; double",
                "2020-01-31; date",
                "2020-01-31,2020-01-31 01%3A02%3A03; timestamp",
                "true; string",
                "1,007; string",
                "+1; string",
                "1.1,1.10; string",
                "1e5; string",
                "0.12345678901234567890; string",
                "3000000000,1.5; string",
                "2020-02-30; string",
                "__HIVE_DEFAULT_PARTITION__; string"
            })
    void infersSparksTypesUnlessAValueWouldChange(String values, String type) {
        List<String> folders = List.of(values.split(",", -1));
        folders.forEach(value -> file("k=" + value + "/part-00000.json", "{\"n\": 1}"));
        Table table = table(new Source(".", "json", fields("n:int"), Map.of()));
        assertThat(table.schema()).isEqualTo(fields("n:int,k:" + type));
        assertThat(rows(table)).hasSameSizeAs(folders).doesNotHaveDuplicates();
    }

    @Test
    void aDeclaredSchemaTypesPartitionColumns() {
        file("k=007/a.csv", "x\n");
        Table table = table(new Source(".", "csv", fields("K:bigint,s:string"), Map.of()));
        assertThat(table.schema()).isEqualTo(fields("s:string,K:bigint"));
        assertThat(rows(table)).containsExactly("x|7");
        assertThat(rows(table(new Source(".", "csv", fields("k:string"), Map.of()))))
                .containsExactly("007");
        assertFails(
                ErrorCode.BAD_FILE,
                "'007' of the partition column 'k' is not a valid date",
                () -> table(new Source(".", "csv", fields("s:string,k:date"), Map.of())));
    }

    @Test
    void withKnownColumnsOnlyTheFootersOfWantedPartitionsAreRead() {
        stage(byKey("parquet"), KEYED, "VALUES ('a', 'x'), ('b', 'y')");
        file("k=c/part-00000.parquet", "not Parquet");
        for (Source source : List.of(
                new Source(".", "parquet", KEYED, Map.of()),
                new Source(".", "parquet", List.of(), options("mergeSchema", "false")))) {
            assertThat(rows(table(source).where(List.of(1), "upper(t.c0) IN ('B', 'Z')")))
                    .containsExactly("y|b");
            assertThat(rows(table(source).where(List.of(1), "t.c0 IS NULL"))).isEmpty();
            assertFails(ErrorCode.BAD_FILE, "k=c", () -> rows(table(source)));
        }
    }

    @Test
    void aTimestampInAFoldersNameIsInTheGivenZone() {
        file("t=2020-01-02 05%3A30%3A00/a.csv", "x\n");
        assertThat(rows(table(new Source(".", "csv", List.of(), options("timeZone", "Asia/Kolkata")))))
                .containsExactly("x|2020-01-02 00:00:00+00");
    }

    @Test
    void noFileHasMoreRowsThanWereAskedFor() {
        Stream.of("keyed", "plain", "empty")
                .forEach(name -> storage.createFolder(new Location.Local(folder.resolve(name))));
        Map<String, String> limit = options("maxRecordsPerFile", "2");
        Output.DataFiles keyed = new Output.DataFiles(folder.resolve("keyed").toString(), "text", limit, List.of("k"));
        assertThat(stage(keyed, KEYED, "SELECT range % 2, range FROM range(7)"))
                .map(name -> new String(bytes("keyed/" + name), StandardCharsets.UTF_8))
                .containsExactlyInAnyOrder("0\n2\n", "1\n3\n", "4\n6\n", "5\n");
        assertThat(stage(
                        new Output.DataFiles(folder.resolve("plain").toString(), "parquet", limit),
                        KEYED,
                        "SELECT 'k', range FROM range(5)"))
                .hasSize(3);
        assertThat(rows(table("plain"))).containsExactly("k|0", "k|1", "k|2", "k|3", "k|4");
        stage(
                new Output.DataFiles(folder.resolve("empty").toString(), "parquet", limit),
                KEYED,
                "SELECT '', '' WHERE false");
        assertThat(table("empty").schema()).isEqualTo(KEYED);
    }

    @Test
    void theFolderWinsOverAColumnOfTheSameName() {
        file("k=1/a.csv", "k,s\nold,x\n");
        assertThat(table(".").schema()).isEqualTo(fields("k:int,s:string"));
        assertThat(rows(table("."))).containsExactly("1|x");
    }

    @Test
    void aBadRowNamesItsOwnFile() {
        file("k=1/a.csv", "1\n");
        file("k=2/a.csv", "1\n2,3\n");
        assertFails(
                ErrorCode.BAD_FILE,
                "k=2/a.csv, line 2",
                () -> rows(table(new Source(".", "csv", fields("n:int"), Map.of()))));
    }

    @Test
    void refusesWhatCannotNameAFolder() {
        assertFails(ErrorCode.UNKNOWN_COLUMN, "'x'", () -> check(KEYED, "x"));
        assertFails(ErrorCode.INVALID_QUERY, "twice", () -> check(KEYED, "k", "K"));
        assertFails(ErrorCode.INVALID_QUERY, "no column", () -> check(KEYED, "k", "s"));
        assertFails(ErrorCode.UNSUPPORTED, "array<int>", () -> check(fields("k:array<int>,s:string"), "k"));
        assertFails(
                ErrorCode.LIMIT_EXCEEDED, "too long", () -> stage(byKey("csv"), KEYED, "SELECT repeat('/', 100), ''"));
        assertThatThrownBy(() -> stage(byKey("csv"), KEYED, "SELECT repeat('x', 241), ''"))
                .hasMessageContaining("[LIMIT_EXCEEDED]");
        assertThat(stage(byKey("parquet"), KEYED, "SELECT '', '' WHERE false")).isEmpty();
    }

    private static void check(List<Field> schema, String... partitionBy) {
        Sinks.check(new Sink.Write(0, "out", "parquet", Map.of(), Sink.Mode.REFUSE, List.of(partitionBy)), schema);
    }

    private Output.DataFiles byKey(String format) {
        return new Output.DataFiles(folder.toString(), format, Map.of(), List.of("k"));
    }
}
