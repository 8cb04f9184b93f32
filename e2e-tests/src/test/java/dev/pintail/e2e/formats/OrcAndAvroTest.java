package dev.pintail.e2e.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Place;
import dev.pintail.e2e.support.Project;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.sdk.DataFrame;
import dev.pintail.sdk.Session;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files were written by Spark, with the statements in {@code write.sql} beside them. */
@EndToEnd
class OrcAndAvroTest {
    private static final Path FILES = Project.RESOURCES.resolve("formats");

    /** What Spark reads from either format. */
    private static final List<String> ROWS = List.of(
            "1|true|-128|-32768|-2147483648|-9223372036854775808|-3.4028235E38|-0.0|-9999999.99|-9999999999999999999999999999.9999999999|||0001-01-01|0001-01-01 00:00:00|0001-01-01 00:00:00|INTERVAL '-1-2' YEAR TO MONTH|INTERVAL '-3' DAY|INTERVAL '-1 02:03:04.000005' DAY TO SECOND|[]|{}|{null, null}",
            "2|false|127|32767|2147483647|9223372036854775807|NaN|Infinity|9999999.99|9999999999999999999999999999.9999999999|é\t𝄞|00FF|9999-12-31|9999-12-31 23:59:59.999999|9999-12-31 23:59:59.999999|INTERVAL '1-2' YEAR TO MONTH|INTERVAL '3' DAY|INTERVAL '1 02:03:04.000005' DAY TO SECOND|[[1, null], null]|{a -> 1.50, b -> null}|{1, [1000-03-01, null]}",
            "3" + "|null".repeat(20),
            "4|true|0|0|0|0|0.1|4.9E-324|0.10|0.0000000001|x|78|1582-10-04|1500-02-28 12:00:00.123456|1969-12-31 23:59:59.5|null|null|null|[[]]|{ -> 0.00}|{2, [1582-10-15, 1500-03-01]}",
            "5" + "|null".repeat(11) + "|1969-12-31|1969-12-31 23:59:58.000001" + "|null".repeat(7));

    private final Testbed testbed;
    private final Session session;

    OrcAndAvroTest(Testbed testbed) {
        this.testbed = testbed;
        this.session = testbed.session();
    }

    @ParameterizedTest
    @CsvSource({"orc, tinyint, smallint", "avro, int, int"})
    void everyTypeIsReadAsSparkReadsItAndIsWrittenBack(String format, String tiny, String small) {
        DataFrame sparks = session.sql("SELECT * FROM " + format + ".`" + FILES.resolve("types/" + format) + "`");
        String path = testbed.folder().resolve("copy").toString();
        sparks.write().format(format).save(path);

        for (DataFrame rows : List.of(sparks, session.read().load(path))) {
            assertThat(Texts.schema(rows))
                    .isEqualTo(
                            "id int, truth boolean, tiny " + tiny + ", small " + small
                                    + ", whole int, big bigint, single float, wide double, price decimal(9,2), vast decimal(38,10), words string, bytes binary, day date, instant timestamp, wall timestamp_ntz, months interval year to month, days interval day, span interval day to second, lists array<array<int>>, prices map<string,decimal(3,2)>, nested struct<n:int,days:array<date>>");
            assertThat(Texts.of(rows)).isEqualTo(ROWS);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"orc", "avro"})
    void filesMergeByNameWhateverTheirCodec(String format) {
        DataFrame merged = read("merged/" + format);
        assertThat(Texts.schema(merged))
                .isEqualTo("id bigint, old string, nested struct<x:int,y:string>, new double, k int");
        assertThat(Texts.of(merged)).containsExactly("1|a|{1, null}|null|1", "2|null|{2, b}|2.5|2");
        assertThat(read("codecs/" + format).filter("words = repeat('ab', 100)").count())
                .isEqualTo(5);
        assertThatThrownBy(() -> session.read()
                        .schema("id int")
                        .load(FILES.resolve("merged/" + format).toString()))
                .hasMessageContainingAll("'ID' is of type bigint", "k=2", "cannot be read as int");
    }

    /** The file has a {@code char(4)}, as Hive writes it. */
    @Test
    void aCharIsPaddedUnlessItIsDeclaredAString() {
        assertThat(Texts.of(read("chars").selectExpr("code", "code = 'ab' AS same", "code IN ('é ', 'x') AS among")))
                .containsExactly("ab  |true|false", "abcd|false|false", "null|null|null", "é   |false|true");
        assertThat(Texts.of(session.read()
                        .schema("code string")
                        .orc(FILES + "/chars")
                        .select("code")))
                .containsExactly("ab", "abcd", "null", "é");
    }

    @Test
    void unionsOldCalendarsAndHivesFilesAreReadAsInSparkOrRefused() {
        String rest = "|B|6162|-12.34|1960-01-01 00:00:00.123|2026-01-01 00:00:00.123";
        assertThat(Texts.of(read("unions")))
                .containsExactly("1|{7, null}" + rest, "2|{null, x}" + rest, "3|null" + rest);
        assertThat(Texts.of(read("hybrid")))
                .contains(
                        "1|0001-01-01|0001-01-01 00:00:00|{null, null}",
                        "4|1582-10-04|1500-02-28 12:00:00.123456|{2, [1582-10-15, 1500-03-01]}");
        assertThat(Texts.of(session.read()
                        .schema("id int, name string")
                        .orc(FILES.resolve("unnamed").toString())
                        .select("name")))
                .containsExactly("a");
        assertThatThrownBy(() -> read("acid")).hasMessageContaining("Hive ACID");
        assertThatThrownBy(() -> read("acid/*/*")).hasMessageContaining("Hive ACID");
    }

    @ParameterizedTest
    @ValueSource(strings = {"orc", "avro"})
    void aDamagedFileIsNamedAndAnEmptyOneSkipped(String format) throws IOException {
        Path folder = testbed.folder();
        byte[] whole;
        try (Stream<Path> files = Files.list(FILES.resolve("types/" + format))) {
            whole = Files.readAllBytes(files.findFirst().orElseThrow());
        }
        Files.createFile(folder.resolve("empty." + format));
        assertThatThrownBy(() -> session.read().load(folder.toString())).hasMessageContaining("are empty");
        Path file = Files.write(folder.resolve("data." + format), whole);
        assertThat(session.read().load(folder.toString()).count()).isEqualTo(5);

        byte[] scrambled = whole.clone();
        Arrays.fill(scrambled, whole.length - 120, whole.length - 40, (byte) 0x7F);
        for (byte[] damaged : List.of(
                Arrays.copyOf(whole, whole.length - 30),
                scrambled,
                "id,name\n1,a\n".getBytes(StandardCharsets.UTF_8))) {
            Files.write(file, damaged);
            assertThatThrownBy(() -> session.read().load(folder.toString()).collect())
                    .hasMessageContaining(file + " is damaged");
        }
    }

    @ParameterizedTest
    @Tag("slow")
    @CsvSource({"orc, S3", "avro, FOLDER"})
    void partitionsAreWrittenAndReadThroughShuffles(String format, Place place) {
        Session spread = testbed.session(2);
        String path = testbed.area(place).path("table");
        spread.sql(
                        "SELECT id, array(string(id)) AS names, element_at(array('a/b', null, 'é'), int(id % 3) + 1) AS k FROM range(30000)")
                .write()
                .format(format)
                .partitionBy("k")
                .save(path);
        spread.sql("SELECT 1 AS id WHERE false").write().format(format).save(path + "-none");

        assertThat(Texts.of(spread.sql("SELECT k, count(*) AS n, sum(id - names[0]) AS gap, min(id) AS first FROM "
                        + format + ".`" + path + "` GROUP BY k")))
                .containsExactly("a/b|10000|0|0", "null|10000|0|1", "é|10000|0|2");
        assertThat(spread.read().load(path + "-none").select("id").collect()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            avro | map(1, 2) AS m                         | cannot be written as avro
            avro | 1 AS `a b`                             | the name 'a b'
            orc  | NULL AS n                              | cannot be written as orc
            orc  | TIMESTAMP '1969-12-31 23:59:59.5' AS t | last second of 1969
            """)
    void whatAFormatCannotHoldIsRefused(String format, String column, String message) {
        assertThatThrownBy(() -> session.sql("SELECT " + column)
                        .write()
                        .format(format)
                        .save(testbed.folder().toString()))
                .hasMessageContaining(message);
    }

    private DataFrame read(String name) {
        return session.read().load(FILES + "/" + name);
    }
}
