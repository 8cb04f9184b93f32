package dev.pintail.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Table;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest extends Harness {
    @Test
    void infersOnlyTypesThatChangeNoValue() {
        Table table = table(file("a.jsonl", """
                \uFEFF{"g":{},"a":1,"b":1,"c":1,"d":9223372036854775807,"e":9007199254740993,"f":[],"h":null,"i":[{"x":1}]}
                {}

                  {"a":1.5,"b":"N/A","c":9223372036854775808,"d":-1,"e":0.5,"f":[1],"g":{"x y":true},"i":[{"y":"z"}],"j":123456789012345678901234}
                """));
        assertThat(table.schema())
                .isEqualTo(
                        fields(
                                "a:double,b:string,c:decimal(38,0),d:bigint,e:string,f:array<bigint>,g:struct<`x y`:boolean>,h:string,i:array<struct<x:bigint,y:string>>,j:decimal(38,0)"));
        assertThat(rows(table))
                .containsExactly(
                        "1.0|1|1|9223372036854775807|9007199254740993|[]|{'x y': NULL}|null|[{'x': 1, 'y': NULL}]|null",
                        "null|".repeat(9) + "null",
                        "1.5|N/A|9223372036854775808|-1|0.5|[1]|{'x y': true}|null|[{'x': NULL, 'y': z}]|123456789012345678901234");
        assertThat(run(table.scan(List.of()), table.splits(List.of()), "SELECT count(*) FROM input0"))
                .containsExactly(List.of("3"));
    }

    @Test
    void anEmptyObjectIsNotAMixture() {
        Table table = table(file("a.json", """
                {"a":[{},{}],"b":[{},1],"c":"\\":{}","d":{}}
                {"a":[{"x":1,"y":{ }}]}
                """));
        assertThat(table.schema())
                .isEqualTo(fields("a:array<struct<x:bigint,y:string>>,b:array<string>,c:string,d:string"));
        assertThat(rows(table).getFirst()).endsWith("|['{}', 1]|\":{}|{}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"a\":", "[{\"a\":1}]", "{\"a\":1,\"a\":2}"})
    void aBadLineIsPlaced(String line) {
        String url = onS3(file("a.json", "{\"a\":1}\n\n\n" + line + "\n{\"a\":2}\n"));
        assertFails(ErrorCode.BAD_FILE, url + ", line 4", () -> rows(table(url)));
    }

    @Test
    void aDeclaredTypeRoundsNothing() {
        Source source =
                new Source("a.json", "json", fields("a:array<struct<n:int>>,m:map<int,date>,b:binary"), Map.of());
        file("a.json", "{\"a\":[{\"n\":1},null],\"m\":{\"1\":\"2020-01-02\"},\"b\":\"eA==\"}\n{}");
        assertThat(rows(table(source))).containsExactly("[{'n': 1}, NULL]|{1=2020-01-02}|x", "null|null|null");
        file("a.json", "{\"a\":[{\"n\":1.5}]}");
        assertFails(ErrorCode.BAD_FILE, "'1.5'", () -> rows(table(source)));
    }

    @Test
    void aDeclaredDecimalKeepsEveryDigit() {
        Source source = new Source(
                ".", "json", fields("line:decimal(38,18),a:array<struct<d:decimal(20,2)>>,s:string"), Map.of());
        file("a.json", """
                {"s":"\\" 1.0000000000000000001","line":12345678901234567890.123456789012345678}

                {"line":1.000000000000000001,"a":[{"d":-123456789012345678.91},{},{"d":1.5e2},{"d":"0.1"}]}
                """);
        file("b.json", "{\"line\":2,\"s\":{\"n\":1}}");
        assertThat(rows(table(source)))
                .containsExactly(
                        "12345678901234567890.123456789012345678|null|\" 1.0000000000000000001",
                        "1.000000000000000001|[{'d': -123456789012345678.91}, {'d': NULL}, {'d': 150.00}, {'d': 0.10}]|null",
                        "2.000000000000000000|null|{\"n\":1}");
        file("b.json", "{\"a\":7}");
        assertFails(ErrorCode.BAD_FILE, "b.json", () -> rows(table(source)));
    }

    /** As a double, the long number is 0.005, which rounds up. The last padding puts it across two reads of the file. */
    @ParameterizedTest
    @CsvSource({"d, 0", "d, 7", "\\u0064, 0", "d, 65510"})
    void onlyAFileWithALongNumberIsReadTwiceForItsDecimals(String key, int padding) {
        Source source = new Source("a.json", "json", fields("d:decimal(3,2)"), Map.of());
        String line = "{\"s\":\"" + "x".repeat(padding) + "\",\"" + key + "\":%s}\n{\"d\":1.5}\n";
        file("a.json", line.formatted("0.005"));
        assertThat(rows(table(source))).containsExactly("0.01", "1.50");
        assertThat(scanSql(table(source))).doesNotContain("read_json_objects");
        file("a.json", line.formatted("0.00499999999999999999999"));
        assertThat(rows(table(source))).containsExactly("0.00", "1.50");
        assertThat(scanSql(table(source))).contains("read_json_objects");
    }

    @Test
    void refusesWhatATableCannotHold() {
        assertFails(ErrorCode.UNSUPPORTED, "named 'a'", () -> table(file("a.json", "{\"a\":1,\"A\":2}")));
        assertFails(
                ErrorCode.LIMIT_EXCEEDED,
                "with a map for keys",
                () -> table(file(
                        "d.json",
                        IntStream.rangeClosed(0, 50_000)
                                .mapToObj("{\"k%d\":1}\n"::formatted)
                                .collect(Collectors.joining()))));
        assertFails(ErrorCode.BAD_FILE, "empty", () -> table(file("b.json", "")));
        assertFails(
                ErrorCode.LIMIT_EXCEEDED,
                "nested",
                () -> table(file("c.json", "{\"a\":".repeat(100) + "1" + "}".repeat(100))));
    }
}
