package dev.pintail.controlplane.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.duckdb.DuckDBResultSet;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each type, from the vectors that the kernel exports, to Spark's cast to string and to JSON. */
class ValuesTest {
    @TempDir
    Path folder;

    static Stream<Arguments> values() {
        return Stream.of(
                arguments("void", "NULL", "", "null"),
                arguments("boolean", "true", "true", "true"),
                arguments("tinyint", "-128", "-128", "-128"),
                arguments("smallint", "300", "300", "300"),
                arguments("bigint", "9007199254740993", "9007199254740993", "9007199254740993"),
                arguments("float", "0.1", "0.1", "0.1"),
                arguments("float", "'nan'", "NaN", "\"NaN\""),
                arguments("double", "1e7", "1.0E7", "1.0E7"),
                arguments("double", "'-inf'", "-Infinity", "\"-Infinity\""),
                arguments("decimal(4,2)", "-1.5", "-1.50", "-1.50"),
                arguments(
                        "decimal(18,18)", "'-0.000000000000000001'", "-0.000000000000000001", "-0.000000000000000001"),
                arguments("decimal(20,0)", "9223372036854775808", "9223372036854775808", "9223372036854775808"),
                arguments("decimal(20,0)", "-9223372036854775809", "-9223372036854775809", "-9223372036854775809"),
                arguments("decimal(38,8)", "0", "0.00000000", "0.00000000"),
                arguments("decimal(38,0)", "repeat('9', 38)", "9".repeat(38), "9".repeat(38)),
                arguments("string", "''", "\"\"", "\"\""),
                arguments("string", "'é \uD83E\uDD86'", "é \uD83E\uDD86", "\"é \uD83E\uDD86\""),
                arguments("string", "'a\"b'", "\"a\"\"b\"", "\"a\\\"b\""),
                arguments("string", "'a\nb'", "\"a\nb\"", "\"a\\nb\""),
                arguments("binary", "'abc'", "abc", "\"YWJj\""),
                shownAlike("date", "'0044-03-15'", "0044-03-15"),
                shownAlike("date", "'10000-01-01'", "+10000-01-01"),
                shownAlike("timestamp", "'2020-01-01 01:00:00+01'", "2020-01-01 00:00:00"),
                shownAlike("timestamp_ntz", "'1969-12-31 23:59:59.120'", "1969-12-31 23:59:59.12"),
                shownAlike("interval year to month", "-14", "INTERVAL '-1-2' YEAR TO MONTH"),
                shownAlike("interval day", "-3", "INTERVAL '-3' DAY"),
                shownAlike("interval day to second", "93784500000", "INTERVAL '1 02:03:04.5' DAY TO SECOND"),
                shownAlike(
                        "interval day to second",
                        "'" + Long.MIN_VALUE + "'",
                        "INTERVAL '-106751991 04:00:54.775808' DAY TO SECOND"),
                arguments(
                        "array<array<int>>",
                        "[[1, NULL], [], NULL]",
                        "\"[[1, null], [], null]\"",
                        "[[1,null],[],null]"),
                arguments(
                        "map<int,string>",
                        "MAP {1: 'a', 2: NULL}",
                        "\"{1 -> a, 2 -> null}\"",
                        "{\"1\":\"a\",\"2\":null}"),
                arguments(
                        "struct<d:date,n:array<double>>",
                        "{d: '2020-02-29', n: ['nan']}",
                        "\"{2020-02-29, [NaN]}\"",
                        "{\"d\":\"2020-02-29\",\"n\":[\"NaN\"]}"));
    }

    @ParameterizedTest
    @MethodSource("values")
    void showsAValueAndANull(String typeName, String kernelValue, String csv, String json) throws Exception {
        DataType type = DataType.parse(typeName);
        Path file = export(
                "SELECT %s AS a, %s AS b".formatted(KernelSql.cast(kernelValue, type), KernelSql.cast("NULL", type)));
        Field column = new Field("x,y", type);
        Result result = ArrowFiles.result(new Outcome.Rows(List.of(column, column), 1), List.of(file));

        assertThat(ResultTest.text(result, ResultFormat.CSV)).isEqualTo("\"x,y\",\"x,y\"\n" + csv + ",\n");
        assertThat(ResultTest.text(result, ResultFormat.JSON)).isEqualTo("{\"x,y\":" + json + ",\"x,y_2\":null}\n");
    }

    private static Arguments shownAlike(String type, String kernelValue, String text) {
        return arguments(type, kernelValue, text, '"' + text + '"');
    }

    private Path export(String query) throws Exception {
        Path file = folder.resolve("part");
        try (BufferAllocator allocator = new RootAllocator();
                Connection kernel = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = kernel.createStatement();
                DuckDBResultSet rows = (DuckDBResultSet) statement.executeQuery(query);
                ArrowReader reader = (ArrowReader) rows.arrowExportStream(allocator, 10);
                ArrowStreamWriter writer =
                        new ArrowStreamWriter(reader.getVectorSchemaRoot(), null, Files.newOutputStream(file))) {
            reader.loadNextBatch();
            writer.writeBatch();
        }
        return file;
    }
}
