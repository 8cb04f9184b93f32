package dev.pintail.controlplane.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.pintail.protocol.job.Outcome;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The forms of a result that are meant for people. */
class ReadingTest {
    @TempDir
    Path folder;

    @Test
    void pagesJoinUpAcrossBatchesAndFilesWithEveryDigit() throws IOException {
        long first = Long.MAX_VALUE - 9000;
        Result result = ArrowFiles.result(
                new Outcome.Rows(ArrowFiles.NUMBERS, 2500),
                List.of(
                        ArrowFiles.numbers(folder.resolve("a"), first, first + 1200),
                        ArrowFiles.numbers(folder.resolve("b"), first + 1200, first + 2500)));
        List<String> values = new ArrayList<>();

        for (int offset = 0; offset < 3500; offset += 700) {
            RowPage page = result.page(offset, 700);
            assertThat(page.total()).isEqualTo(2500);
            page.rows().forEach(values::addAll);
        }

        assertThat(values)
                .isEqualTo(LongStream.range(first, first + 2500)
                        .mapToObj(Long::toString)
                        .toList());
    }

    @Test
    void aPageReadsNothingAfterItsRows() throws IOException {
        Result result = ArrowFiles.result(
                new Outcome.Rows(ArrowFiles.NUMBERS, 20),
                List.of(ArrowFiles.numbers(folder.resolve("a"), 0, 10), folder.resolve("missing")));

        assertThat(result.page(8, 2).rows()).containsExactly(List.of("8"), List.of("9"));
    }

    @Test
    void longValuesAreCutAndAPageOfThemEndsEarly() {
        PageWriter page = new PageWriter(0, 1000);
        List<Column> columns = Collections.nCopies(100, _ -> "🦆".repeat(1001));

        IntStream.range(0, 1000).forEach(row -> page.write(columns, row));

        assertThat(page.rows()).hasSizeBetween(1, 10);
        assertThat(page.rows().getFirst()).containsOnly("🦆".repeat(1000) + "...");
    }

    /** The characters are those that OWASP's page on CSV injection lists. */
    static Stream<Arguments> texts() {
        return Stream.of(
                arguments("=1+1", "'=1+1"),
                arguments("+1", "'+1"),
                arguments("-1+1", "'-1+1"),
                arguments("@SUM(A1)", "'@SUM(A1)"),
                arguments("＝1", "'＝1"),
                arguments("  =1", "'  =1"),
                arguments("\t=1", "\t'=1"),
                arguments("a;=1", "a;'=1"),
                arguments("\r=1", "\"\r'=1\""),
                arguments("1=1 a-b a@b", "1=1 a-b a@b"));
    }

    @ParameterizedTest
    @MethodSource("texts")
    void noNameOrValueIsAFormulaInASpreadsheet(String text, String field) throws IOException {
        assertThat(ResultTest.text(Result.ofText(text, text), ResultFormat.SPREADSHEET))
                .isEqualTo("\uFEFF" + field + "\n" + field + "\n");
    }

    @Test
    void aNegativeNumberStaysANumber() {
        assertThat(Stream.of(-1L, new BigDecimal("-1.50"), Double.NEGATIVE_INFINITY)
                        .map(SpreadsheetText::of))
                .containsExactly("-1", "-1.50", "'-Infinity");
    }
}
