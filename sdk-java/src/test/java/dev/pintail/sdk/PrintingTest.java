package dev.pintail.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.sdk.encoding.Row;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PrintingTest {
    private static final List<Row> ROWS = List.of(
            Row.of(null, "a long line\nof text, with more"),
            Row.of(Instant.parse("2024-02-29T12:00:00.50Z"), Row.of(Arrays.asList(1, null), Map.of("k", new byte[] {10
            }))),
            Row.of(1, 2));

    @Test
    void cutsValuesAndPutsThemToTheRight() {
        assertThat(new TextTable(ZoneOffset.UTC).of(List.of("a", "b"), ROWS, 1, 20))
                .isEqualTo("""
                +----+--------------------+
                |   a|                   b|
                +----+--------------------+
                |NULL|a long line\\nof t...|
                +----+--------------------+
                only showing top 1 row""");
    }

    @Test
    void putsWholeValuesToTheLeft() {
        assertThat(new TextTable(ZoneOffset.UTC).of(List.of("a", "\u001b[2J"), ROWS.subList(1, 3), 2, 0))
                .isEqualTo("""
                +---------------------+------------------------+
                |a                    |\\u001b[2J               |
                +---------------------+------------------------+
                |2024-02-29 12:00:00.5|{[1, NULL], {k -> [0A]}}|
                |1                    |2                       |
                +---------------------+------------------------+
                """);
    }

    @Test
    void drawsASchemaAsATree() {
        assertThat(SchemaTree.of(TypeText.schema("id long, tags map<string, array<struct<n int>>>")))
                .isEqualTo("""
                root
                 |-- id: long (nullable = true)
                 |-- tags: map (nullable = true)
                 |    |-- key: string
                 |    |-- value: array (valueContainsNull = true)
                 |    |    |-- element: struct (containsNull = true)
                 |    |    |    |-- n: integer (nullable = true)
                """);
    }
}
