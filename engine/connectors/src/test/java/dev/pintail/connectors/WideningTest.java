package dev.pintail.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.table.ValueRange;
import dev.pintail.storage.Location;
import dev.pintail.storage.S3Server;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WideningTest extends Harness {
    @Test
    void filesOfSeveralTypesAreReadAsTheDeclaredOne() {
        write("a.parquet", "1::INT AS n, 0.5::FLOAT AS x, 7::SMALLINT AS d, [{'f': 1::TINYINT}] AS l");
        write("b.parquet", "3000000000 AS n, 0.123456789012::DOUBLE AS x, 1.25::DECIMAL(3,2) AS d, [{'f': 300}] AS l");
        Location remote = S3Server.newFolder();
        Stream.of("a.parquet", "b.parquet").forEach(name -> storage.write(remote.child(name), bytes(name)));

        for (String path : List.of(".", remote.toString())) {
            Table table = table(new Source(
                    path, "parquet", fields("n:bigint,x:double,d:decimal(8,3),l:array<struct<f:bigint>>"), Map.of()));
            assertThat(rows(table))
                    .containsExactly("1|0.5|7.000|[{'f': 1}]", "3000000000|0.123456789012|1.250|[{'f': 300}]");
            assertThat(table.statistics(2).range())
                    .contains(new ValueRange(new BigDecimal("1.250"), new BigDecimal("7.000")));
        }
        assertThat(table(".").schema()).isEqualTo(fields("n:bigint,x:double,d:decimal(7,2),l:array<struct<f:int>>"));
    }

    @Test
    void filesWhoseColumnsDifferLoseNone() {
        write("a.parquet", "1 AS n, [{'x': 1, 'y': 'a'}, NULL] AS l, MAP {1: {'p': 1}} AS m");
        write(
                "b.parquet",
                "'new' AS s, [{'z': true, 'X': 0.5::FLOAT}] AS l, 2 AS N, NULL::MAP(INT, STRUCT(q INT)) AS m");
        write("c.parquet", "'only' AS s");
        Location remote = S3Server.newFolder();
        Stream.of("a.parquet", "b.parquet", "c.parquet")
                .forEach(name -> storage.write(remote.child(name), bytes(name)));
        for (Table table : List.of(table("."), table(remote.toString()))) {
            assertThat(table.schema())
                    .isEqualTo(
                            fields(
                                    "n:int,l:array<struct<x:double,y:string,z:boolean>>,m:map<int,struct<p:int,q:int>>,s:string"));
            assertThat(rows(table))
                    .containsExactly(
                            "1|[{'x': 1.0, 'y': a, 'z': NULL}, NULL]|{1={'p': 1, 'q': NULL}}|null",
                            "2|[{'x': 0.5, 'y': NULL, 'z': true}]|null|new",
                            "null|null|null|only");
            assertThat(run(table.scan(List.of(0)), table.splits(List.of()), "SELECT count(*), count(c0) FROM input0"))
                    .containsExactly(List.of("3", "2"));
        }
        assertThat(rows(table(new Source("[ac].parquet", "parquet", List.of(), options("mergeSchema", "false"))))
                        .getLast())
                .isEqualTo("null|null|null");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "BIGINT; int",
                "BIGINT; double",
                "INT; float",
                "INT; decimal(10,1)",
                "DECIMAL(5,2); decimal(9,1)",
                "INT; string"
            })
    void aTypeThatCouldChangeAValueIsRefused(String stored, String declared) {
        write("a.parquet", "1::" + stored + " AS n");
        assertFails(
                ErrorCode.TYPE_MISMATCH,
                "cannot be read as " + declared,
                () -> table(new Source(".", "parquet", fields("n:" + declared), Map.of())));
    }

    private void write(String name, String columns) {
        execute("COPY (SELECT " + columns + ") TO "
                + KernelSql.string(folder.resolve(name).toString()));
    }
}
