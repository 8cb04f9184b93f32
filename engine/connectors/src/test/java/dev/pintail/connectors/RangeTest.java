package dev.pintail.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.table.ValueRange;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RangeTest extends Harness {
    @ParameterizedTest
    @CsvSource({
        "0, 3, 1, 0 1 2",
        "5, 0, -2, 5 3 1",
        "3, 3, 1, ''",
        "3, 0, 1, ''",
        "-9223372036854775808, 9223372036854775807, 9223372036854775807, -9223372036854775808 -1 9223372036854775806"
    })
    void countsLikeSpark(String start, String end, String step, String expected) {
        assertThat(String.join(" ", rows(range(start, end, step)))).isEqualTo(expected);
    }

    @Test
    void prunesSplitsByValue() {
        Table table = range("0", "3000000", "1");
        List<Split> splits =
                table.splits(List.of(new ColumnRange(0, new ValueRange(BigDecimal.valueOf(2_999_999), null))));
        assertThat(rows(table, splits, "SELECT min(c0), max(c0) FROM input0")).containsExactly("2097152|2999999");
        assertThat(table.statistics(0).range())
                .contains(new ValueRange(BigDecimal.ZERO, BigDecimal.valueOf(2_999_999)));
    }

    @Test
    void refusesAStepOfZero() {
        assertFails(ErrorCode.INVALID_VALUE, "step", () -> range("0", "1", "0"));
    }

    private Table range(String start, String end, String step) {
        return table(new Source("", "range", List.of(), Map.of("start", start, "end", end, "step", step)));
    }
}
