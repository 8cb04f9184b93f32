package dev.pintail.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Table;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** JSON in other forms than one object on each line of UTF-8. */
class SavedJsonTest extends Harness {
    private static final String FIRST = "{\"a\": 1.5e1, \"s\": {\"x\": \"é\"}}";
    private static final String SECOND = "{\"a\": -0.0}";

    static Stream<String> forms() {
        return Stream.of(
                FIRST + "\r" + SECOND + "\r",
                "[" + FIRST + ", " + SECOND + "]",
                "\uFEFF[\r\n  " + FIRST + ",\r\n  " + SECOND + ",\r\n]\r\n",
                (FIRST + "\n" + SECOND).replace("{", "{\n  "),
                "[" + FIRST + "]\n[]\n[" + SECOND + "]\n");
    }

    @ParameterizedTest
    @MethodSource("forms")
    void eachFormGivesTheSameTable(String text) {
        assertIsClean(table(file("a.json", text)));
    }

    @Test
    void followsSparksOptions() {
        file("a.json", (FIRST + " /* note */|" + SECOND).getBytes(StandardCharsets.UTF_16LE));
        assertIsClean(json("", "encoding", "UTF-16LE", "lineSep", "|", "allowComments", "true"));
        assertIsClean(table(file(
                "a.jsonl.zst", Zstd.compress(("\uFEFF" + FIRST + "\n" + SECOND).getBytes(StandardCharsets.UTF_8)))));
        file("a.json", "{\"d\": [\"31/01/2024\"], \"t\": \"2024-01-31 05:30:00\"}");
        assertThat(rows(json("d:array<date>,t:timestamp", "dateFormat", "dd/MM/yyyy", "timeZone", "+05:30")))
                .containsExactly("[2024-01-31]|2024-01-31 00:00:00+00");
    }

    @Test
    void aFaultInADocumentIsPlaced() {
        assertFails(
                ErrorCode.BAD_FILE,
                "a.json, line 3: not valid JSON",
                () -> table(file("a.json", "[\n{\"a\": 1},\n{\"a\" 2}]")));
        assertFails(
                ErrorCode.BAD_FILE,
                "a.json, line 2: not a JSON object",
                () -> table(file("a.json", "[{\"a\": 1},\n2]")));
        assertFails(
                ErrorCode.BAD_FILE,
                "a.json, line 2: not valid JSON",
                () -> table(file("a.json", "[{\"a\": 1},\n{\"a\": 2}")));
    }

    @Test
    void aBadLineFailsUnlessItIsKeptAside() {
        String misfit = "{\"a\":1,\"s\":{\"x\":\"q\",\"y\":2},\"l\":[1,\"x\"]}";
        file("a.json", "{\"a\":0}\n" + misfit + "\nnope\n[{\"a\":2},{\"a\":3}]\n{\"a\":\"4\"}\n");
        String columns = "a:int,s:struct<x:int,y:int>,l:array<int>";
        assertFails(ErrorCode.BAD_FILE, "a.json, line 2: the value 'q' in the column 's.x'", () -> rows(json(columns)));
        assertThat(rows(json(columns + ",_corrupt_record:string")))
                .containsExactly(
                        "0|null|null|null",
                        "1|{'x': NULL, 'y': 2}|null|" + misfit,
                        "null|null|null|nope",
                        "2|null|null|null",
                        "3|null|null|null",
                        "null|null|null|{\"a\":\"4\"}");
        assertThat(rows(json(columns, "mode", "DROPMALFORMED")))
                .containsExactly("0|null|null", "2|null|null", "3|null|null");
        file("a.json", "{\"a\":0}\nnope\n");
        assertThat(rows(json("", "mode", "PERMISSIVE"))).containsExactly("null|0", "nope|null");
    }

    private void assertIsClean(Table table) {
        assertThat(table.schema()).isEqualTo(fields("a:double,s:struct<x:string>"));
        assertThat(rows(table)).containsExactly("15.0|{'x': é}", "-0.0|null");
    }

    private Table json(String columns, String... options) {
        return table(new Source("a.json", "json", columns.isEmpty() ? List.of() : fields(columns), options(options)));
    }
}
