package dev.pintail.cli.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
    /** Each is closed by the rules of Spark's lexer, and most would fool a splitter that lacks one of those rules. */
    private static final List<String> TOKENS = List.of(
            "x",
            "鴨",
            "1 - -1",
            "2 / *",
            "';'",
            "\";\"",
            "`;`",
            "'it''s;'",
            "'it\\'s;'",
            "'\\\\'",
            "\"\\\";\"",
            "`a``;`",
            "`\\`",
            "r'\\'",
            "R\"\\\"",
            "colour'\\';'",
            "'--'",
            "'/*'",
            "\"'\"",
            "'\n;'",
            "/*+ a(';*/'), b(;) */",
            "/*+ /* ; */ ; */");

    private static final List<String> BLANKS = List.of(
            " ",
            "\n",
            "\r\n",
            "\t",
            " -- ; it's\n",
            " -- ;\r\n",
            " -- continued \\\n;\n",
            " /* ;' */ ",
            " /**/ ",
            " /*/ ; */ ",
            " /* /* ; */ ; */ ",
            " /* -- */ ",
            " -- /*\n",
            " /* /*+ ; */ ");

    @Test
    void aBlockIsOneStatement() {
        String block =
                "begin IF CASE WHEN a THEN b END THEN x; END IF; CASE y WHEN 1 THEN BEGIN z; END; END CASE; 'end'; END";

        assertThat(new Script("test", "BEGIN; " + block + "; SELECT begin; end").statements())
                .extracting(Statement::text)
                .containsExactly("BEGIN", block, "SELECT begin", "end");
    }

    @Test
    void findsTheStatementsThatARandomScriptWasMadeOf() {
        Random random = new Random(7420);
        for (int trial = 0; trial < 3000; trial++) {
            List<String> expected = new ArrayList<>();
            StringBuilder script = new StringBuilder();
            for (int statements = random.nextInt(5); statements > 0; statements--) {
                StringBuilder statement = new StringBuilder(pick(TOKENS, random));
                for (int tokens = random.nextInt(6); tokens > 0; tokens--) {
                    statement.append(pick(BLANKS, random)).append(pick(TOKENS, random));
                }
                expected.add(statement.toString());
                script.append(pick(BLANKS, random)).append(statement).append(";".repeat(1 + random.nextInt(2)));
            }
            script.append(pick(BLANKS, random));

            assertThat(split(script.toString())).as(script.toString()).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"'a; b", "\"a; b", "`a; b", "r'a; b", "'a\\", "/* a; b", "/* /* a */; b", "/*+ a; b"})
    void passesOnWhatIsLeftOpenForTheParserToReport(String open) {
        assertThat(split("SELECT 1; " + open)).containsExactly("SELECT 1", open);
        assertThat(new Script("", "SELECT 1; " + open).isComplete()).isFalse();
    }

    @Test
    void isCompleteOnceTheLastStatementHasItsSemicolon() {
        assertThat(new Script("", "SELECT 1; -- done").isComplete()).isTrue();
        assertThat(new Script("", "-- nothing").isComplete()).isTrue();
        assertThat(new Script("", "SELECT 1 -- ;").isComplete()).isFalse();
    }

    @Test
    void readsAFileSavedOnWindows() {
        byte[] bytes = "\uFEFFSELECT 'é';\r\nSELECT 2\r\n".getBytes(UTF_8);

        assertThat(Script.read("a.sql", new ByteArrayInputStream(bytes)).statements())
                .extracting(Statement::text)
                .containsExactly("SELECT 'é'", "SELECT 2");
    }

    @Test
    void refusesOtherEncodingsAndHugeInput() {
        byte[] latin = "SELECT 'é'".getBytes(StandardCharsets.ISO_8859_1);

        assertThatThrownBy(() -> Script.read("a.sql", new ByteArrayInputStream(latin)))
                .hasMessageContaining("not UTF-8");
        assertThatThrownBy(() -> Script.read("a.sql", new ByteArrayInputStream(new byte[17 << 20])))
                .hasMessageContaining("at most 16.0 MiB");
    }

    private static List<String> split(String text) {
        return new Script("", text).statements().stream().map(Statement::text).toList();
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
