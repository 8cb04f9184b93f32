package dev.pintail.cli.display;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.cli.script.Script;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.Origin;
import java.util.List;
import org.junit.jupiter.api.Test;

class FailuresTest {
    @Test
    void pointsIntoTheScriptFromAStatementThatStartsMidLine() {
        assertThat(describeLast("-- first\nSELECT 1;\tSELECT '🦆鴨', nope", new Origin(1, 14)))
                .isEqualTo("""
                Error: No such column [UNKNOWN_COLUMN]
                At line 2, column 24 of a.sql:
                  SELECT 1; SELECT '🦆鴨', nope
                                           ^""");
    }

    @Test
    void pointsAtALaterLineOfAStatement() {
        assertThat(describeLast("SELECT 1; SELECT a,\r\n  nope\r\nFROM t", new Origin(2, 3)))
                .endsWith("At line 2, column 3 of a.sql:\n    nope\n    ^");
    }

    @Test
    void showsOnlyTheNeighbourhoodOfALongLine() {
        List<String> lines = describeLast("a ".repeat(500) + "nope" + " b".repeat(500), new Origin(1, 1001))
                .lines()
                .toList();

        assertThat(lines.get(2)).hasSizeLessThan(150).startsWith("  ...").endsWith("...");
        assertThat(lines.get(3).indexOf('^')).isEqualTo(lines.get(2).indexOf("nope"));
    }

    @Test
    void namesTheStatementWhenThePlaceIsUnknownOrOutsideIt() {
        assertThat(describeLast("SELECT 1;\n\nSELECT 2", null)).endsWith("\nIn the statement at line 3 of a.sql");
        assertThat(describeLast("SELECT 1;\n\nSELECT 2", new Origin(1, 40))).endsWith("at line 3 of a.sql");
        assertThat(describeLast("SELECT 2", new Origin(9, 1))).isEqualTo("Error: No such column [UNKNOWN_COLUMN]");
    }

    private static String describeLast(String script, Origin origin) {
        Failure failure = new Failure(ErrorCode.UNKNOWN_COLUMN, "No such column", origin);
        return Failures.describe(
                failure, new Script("a.sql", script).statements().getLast());
    }
}
