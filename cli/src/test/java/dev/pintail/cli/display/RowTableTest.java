package dev.pintail.cli.display;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.cli.terminal.Output;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowTableTest {
    private static final Field NAME = new Field("name", Primitive.STRING);
    private static final Field COUNT = new Field("n", Primitive.BIGINT);

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    @Test
    void alignsByTerminalCellsWithNumbersOnTheRight() throws IOException {
        assertThat(print("name,n\n尾長鴨,1\ne\u0301,22\n🦆,333\n", 3, NAME, COUNT)).isEqualTo("""
                name   |   n
                -------+----
                尾長鴨 |   1
                e\u0301      |  22
                🦆     | 333
                (3 rows)
                """);
    }

    @Test
    void tellsNullFromTheEmptyString() throws IOException {
        assertThat(print("name\n\n\"\"\n x\n#y\n\n", 5, NAME))
                .isEqualTo("name\n----\nNULL\n\n x\n#y\nNULL\n(5 rows)\n");
        printed.reset();
        assertThat(print("name,n\n,\n\"\",1\n", 2, NAME, COUNT)).contains("NULL | NULL\n     |    1\n");
    }

    @Test
    void spellsOutControlCharactersInValuesAndNames() throws IOException {
        String table = print("h\n\"a\n\"\"b\"\",\t\033[2J\u009b\u202e\"\n", 1, new Field("\007", Primitive.STRING));

        assertThat(table.lines()).contains("\\u0007", "a\\n\"b\",\\t\\u001b[2J\\u009b\\u202e");
    }

    @Test
    void showsTheHeaderOfAnEmptyResult() throws IOException {
        assertThat(print("name,n\n", 0, NAME, COUNT)).isEqualTo("name | n\n-----+--\n(0 rows)\n");
    }

    @Test
    void keepsAHugeValueWholeWithoutPaddingOtherRowsToIt() throws IOException {
        List<String> lines = print("name,n\na,1\n" + "x".repeat(100_000) + ",2\n", 2, NAME, COUNT)
                .lines()
                .toList();

        assertThat(lines.get(2)).hasSize(204);
        assertThat(lines.get(3)).hasSize(100_004);
    }

    @Test
    void printsAPageAtATimeAndRepeatsTheHeaderOnlyWhenColumnsWiden() {
        Table table = new Table(List.of(Table.Column.right("n")), new Output(printed));
        for (int row = 0; row < 2001; row++) {
            table.add(List.of("1"));
        }
        assertThat(printed.toString(UTF_8)).isEqualTo("n\n-\n" + "1\n".repeat(2000));

        table.add(List.of("100"));
        table.flush();
        assertThat(printed.toString(UTF_8)).endsWith("1\n  n\n---\n  1\n100\n");
    }

    private String print(String csv, long rows, Field... schema) throws IOException {
        RowTable.print(
                new Outcome.Rows(List.of(schema), rows),
                new ByteArrayInputStream(csv.getBytes(UTF_8)),
                new Output(printed));
        return printed.toString(UTF_8);
    }
}
