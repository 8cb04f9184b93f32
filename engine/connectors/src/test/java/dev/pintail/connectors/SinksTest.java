package dev.pintail.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.Location;
import dev.pintail.storage.dataset.Commit;
import dev.pintail.storage.dataset.SaveRules;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SinksTest extends Harness {
    private static final List<Field> FLAT =
            fields("n:int,s:string,e:string,d:decimal(2,2),f:float,x:double,t:timestamp,l:timestamp_ntz");
    private static final String FLAT_ROW =
            "NULL, 'a,\"b\\', '', -0.5, 1.1, '-inf', '2020-01-02 03:04:05+01', '2020-01-02 03:04:05.000006'";
    private static final List<Field> NESTED =
            fields("a:array<struct<x:int,y:string>>,m:map<int,array<int>>,b:binary,n:array<int>");
    private static final String NESTED_ROW = "[{'x': NULL, 'y': chr(10)}, NULL], MAP {1: [], 2: NULL}, 'x', NULL";

    @Test
    void writesCsvAsSparkDoes() {
        assertThat(folder.resolve(write("csv", Map.of("header", "true"), FLAT, FLAT_ROW)))
                .hasContent("""
                n,s,e,d,f,x,t,l
                ,"a,\\"b\\\\","",-0.50,1.1,-Infinity,2020-01-02T02:04:05.000Z,2020-01-02T03:04:05.000006
                """);
    }

    @Test
    void followsSparksOptionsForCsv() {
        Map<String, String> options =
                options("quoteAll", "true", "emptyValue", "E", "lineSep", "\r\n", "ignoreLeadingWhiteSpace", "true");
        assertThat(bytes(write("csv", options, fields("a:int,b:string,c:string,s:string"), "1, NULL, '', ' x '")))
                .asString(StandardCharsets.UTF_8)
                .isEqualTo("\"1\",\"\",\"E\",\"x \"\r\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "text"})
    void zstdReadsBack(String format) {
        String name = write(format, Map.of("compression", "zstd"), fields("s:string"), "'é'");
        assertThat(name).endsWith(".zst");
        assertThat(rows(table(new Source(name, format, List.of(), Map.of())))).containsExactly("é");
    }

    @Test
    void writesJsonAsSparkDoes() {
        assertThat(folder.resolve(write("json", Map.of(), FLAT, FLAT_ROW))).hasContent("""
                {"s":"a,\\"b\\\\","e":"","d":-0.50,"f":1.1,"x":"-Infinity","t":"2020-01-02T02:04:05.000Z","l":"2020-01-02T03:04:05.000006"}
                """);
        assertThat(folder.resolve(write("json", Map.of(), NESTED, NESTED_ROW))).hasContent("""
                {"a":[{"y":"\\n"},null],"m":{"1":[],"2":null},"b":"eA=="}
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"snappy", "zstd", "none"})
    void parquetKeepsItsTypes(String compression) {
        assertThat(table(write("parquet", Map.of("compression", compression), FLAT, FLAT_ROW))
                        .schema())
                .isEqualTo(FLAT);
        assertThat(table(write("parquet", Map.of("compression", compression), NESTED, NESTED_ROW))
                        .schema())
                .isEqualTo(NESTED);
    }

    @Test
    void spellsFloatingPointAsJavaDoes() {
        Random random = new Random(6);
        List<Double> numbers = DoubleStream.concat(
                        DoubleStream.of(0, -0.0, 1e-3, 1e-4, 9.5e-4, 1e-5, 9_999_999, 1e7, 1e15, 1e16, 1e20, -1.25e30),
                        DoubleStream.generate(() ->
                                        Double.parseDouble(random.nextInt(-999, 999) + "e" + random.nextInt(-30, 6)))
                                .limit(200))
                .boxed()
                .toList();
        List<Field> schema = fields("d:double,f:float");
        String values = numbers.stream().map(n -> "'" + n + "', '" + n + "'").collect(Collectors.joining("), ("));
        Map.of("csv", "%s,%s\n", "json", "{\"d\":%s,\"f\":%s}\n")
                .forEach((format, line) -> assertThat(folder.resolve(write(format, Map.of(), schema, values)))
                        .hasContent(numbers.stream()
                                .map(n -> line.formatted(n, n.floatValue()))
                                .collect(Collectors.joining())));
    }

    @Test
    void parquetKeepsTheSignOfZero() {
        List<String> zeros = Collections.nCopies(200, List.of("0.0", "-0.0")).stream()
                .flatMap(List::stream)
                .toList();
        String values = zeros.stream().map(zero -> "'" + zero + "'").collect(Collectors.joining("), ("));

        assertThat(rows(table(write("parquet", Map.of(), fields("d:double"), values))))
                .map(row -> row.toString().contains("-"))
                .containsExactlyElementsOf(
                        zeros.stream().map(zero -> zero.contains("-")).toList());
    }

    @Test
    void floatsKeepTheirDictionariesAndMisleadNoReader() {
        List<Field> schema = fields("l:array<int>,s:string,d:double,f:float,p:double");
        String name = stage(
                        new Output.DataFiles(folder.toString(), "parquet", Map.of()),
                        schema,
                        "SELECT [1], 'x', ['-2.5', '-0.0', '0.0', 'nan', NULL][1 + range % 5], ['-1', '-3'][1 + range % 2], 1 + range % 3 FROM range(3000)")
                .getFirst();
        Table table = table(name);
        assertThat(table.schema()).isEqualTo(schema);
        assertThat(table.statistics(1).storedSize().bytes()
                        + table.statistics(2).storedSize().bytes())
                .isLessThan(400);
        assertThat(rows(table, table.splits(List.of()), "SELECT signbit(c2) FROM input0 WHERE c2 = 0 LIMIT 2"))
                .containsExactly("true", "false");
        Map.of("c2 < -2", 600, "c2 > 1", 600, "c2 IS NULL", 600, "c3 < -2", 1500, "c3 > -2", 1500, "c4 = 3", 1000)
                .forEach((condition, count) -> assertThat(
                                rows(table, table.splits(List.of()), "SELECT count(*) FROM input0 WHERE " + condition))
                        .containsExactly(count.toString()));
    }

    @Test
    void floatsListAnEncodingThatKeepsSparkFromSkippingByTheirDictionary() throws IOException {
        byte[] file = bytes(stage(
                        new Output.DataFiles(folder.toString(), "parquet", Map.of()),
                        fields("d:double"),
                        "SELECT '-0.0' FROM range(100)")
                .getFirst());
        int end = file.length - 8;
        int length = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(end);
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(file, end - length, length));

        assertThat(footer.getRow_groups())
                .flatMap(RowGroup::getColumns)
                .map(ColumnChunk::getMeta_data)
                .flatMap(ColumnMetaData::getEncodings)
                .containsExactlyInAnyOrder(Encoding.PLAIN_DICTIONARY, Encoding.PLAIN);
    }

    @Test
    void anEmptyResultKeepsItsSchema() {
        Table table = table(write("parquet", Map.of(), FLAT, FLAT_ROW + ") LIMIT (0"));
        assertThat(table.schema()).isEqualTo(FLAT);
        assertThat(rows(table)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {",", "\t", ";", "|"})
    void csvReadsBackWhicheverSeparatorsItsValuesHold(String separator) {
        String text = "a,b,c\td\te;f;g|h|i".replace(separator, "");
        for (String header : List.of("true", "false")) {
            Map<String, String> options = Map.of("sep", separator, "header", header);
            assertThat(rows(table(write("csv", options, fields("s:string,n:int"), KernelSql.string(text) + ", 1"))))
                    .containsExactly(text + "|1");
        }
        assertCanBeOverwritten();
    }

    @Test
    void csvWithAnUnusualSeparatorIsNotGuessedAt() {
        String name = write("csv", Map.of("sep", "~"), fields("s:string,n:int"), "'a,b', 1");
        assertFails(ErrorCode.BAD_FILE, "the same options", () -> table(name));
        assertCanBeOverwritten();
    }

    @Test
    void aLoneNullIsStillARow() {
        assertThat(rows(table(write("csv", Map.of("compression", "gzip"), fields("n:int"), "NULL), (1"))))
                .containsExactly("null", "1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json"})
    void anyTextReadsBackTheSame(String format) {
        Random random = new Random(5);
        String alphabet = "ab ,;\"'\\\n\t#é";
        List<String> texts = Stream.generate(() -> "x"
                        + random.ints(random.nextInt(6), 0, alphabet.length())
                                .mapToObj(index -> alphabet.substring(index, index + 1))
                                .collect(Collectors.joining()))
                .limit(300)
                .toList();
        String values =
                texts.stream().map(text -> "'k', " + KernelSql.string(text)).collect(Collectors.joining("), ("));
        assertThat(rows(table(write(format, Map.of(), fields("k:string,s:string"), values))))
                .isEqualTo(texts.stream().map(text -> "k|" + text).toList());
    }

    @Test
    void writesTextWithNothingEscaped() {
        String values = "'a,\"b\" \\é'), (NULL), (''), ('two' || chr(10) || 'lines'";
        assertThat(bytes(write("text", Map.of(), fields("s:string"), values)))
                .asString(StandardCharsets.UTF_8)
                .isEqualTo("a,\"b\" \\é\n\n\ntwo\nlines\n");
        String packed = write("text", Map.of("compression", "gzip"), fields("s:string"), values);
        assertThat(packed).endsWith(".txt.gz");
        assertThat(rows(table(new Source(packed, "text", List.of(), Map.of()))))
                .containsExactly("a,\"b\" \\é", "", "", "two", "lines");
        assertThat(bytes(write("text", Map.of(), fields("s:string"), "'a') LIMIT (0")))
                .isEmpty();
    }

    @Test
    void refusesWhatItCannotWrite() {
        assertFails(
                ErrorCode.UNSUPPORTED, "one string column", () -> check("text", Map.of(), fields("a:string,b:string")));
        assertFails(ErrorCode.UNSUPPORTED, "'n'", () -> check("text", Map.of(), fields("n:int")));
        assertFails(
                ErrorCode.UNSUPPORTED,
                "static or dynamic",
                () -> check("csv", Map.of("partitionoverwritemode", "all"), FLAT));
        assertFails(ErrorCode.UNSUPPORTED, "'xml'", () -> check("xml", Map.of(), FLAT));
        assertFails(ErrorCode.UNSUPPORTED, "'header'", () -> check("parquet", Map.of("header", "true"), FLAT));
        assertFails(ErrorCode.UNSUPPORTED, "'a'", () -> check("csv", Map.of(), NESTED));
        assertFails(ErrorCode.INVALID_QUERY, "'A'", () -> check("json", Map.of(), fields("a:int,A:int")));
    }

    private static SaveRules check(String format, Map<String, String> options, List<Field> schema) {
        return Sinks.check(new Sink.Write(0, "out", format, options, Sink.Mode.OVERWRITE, List.of()), schema);
    }

    private String write(String format, Map<String, String> options, List<Field> schema, String values) {
        check(format, options, schema);
        return stage(new Output.DataFiles(folder.toString(), format, options), schema, "VALUES (" + values + ")")
                .getFirst();
    }

    private void assertCanBeOverwritten() {
        try (Commit next = new Commit(storage, "next", 0)) {
            assertThat(next.begin(new Location.Local(folder), check("csv", Map.of(), FLAT)))
                    .isPresent();
        }
    }
}
