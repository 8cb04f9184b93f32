package dev.pintail.e2e.answers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recordings tell apart the answers that differ, and no others. Every comparison with Spark rests on that. */
class RecordingTest {
    private static final String UNORDERED = "SELECT n FROM t";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT n FROM t ORDER BY n                    | true
            SELECT ')' FROM t order  by abs(n) LIMIT 3    | true
            SELECT * FROM (SELECT n FROM t ORDER BY n)    | false
            SELECT 'it\\'s order by', `order by` FROM t   | false
            """)
    void onlyAnOutermostOrderByOrdersTheRows(String sql, boolean ordered) {
        assertThat(recording(sql, "1", "2").equals(recording(sql, "2", "1"))).isEqualTo(!ordered);
    }

    @Test
    void nullIsNoString() {
        assertThat(List.of(recording(UNORDERED, (String) null), recording(UNORDERED, "null"), recording(UNORDERED, "")))
                .doesNotHaveDuplicates();
    }

    @Test
    void theDigestCoversTheLastRow() {
        String[] values =
                IntStream.range(1000, 2000).mapToObj(Integer::toString).toArray(String[]::new);
        Recording before = recording(UNORDERED, values);
        values[values.length - 1] = "2000";

        assertThat(before.lines()).hasSizeLessThan(10);
        assertThat(recording(UNORDERED, values)).isNotEqualTo(before);
    }

    @Test
    void aFileGivesBackWhatWasWritten(@TempDir Path folder) throws IOException {
        Query query = Query.of(UNORDERED, Map.of());
        List<Recording> recordings = List.of(
                Recording.of("CREATE TEMPORARY VIEW t AS\n  SELECT 1", query, new Answer.Defined(List.of())),
                recording(UNORDERED, "two\n\n> lines", "! not an error"),
                Recording.of("SELECT 1 / 0", query, new Answer.Failed("DIVIDE_BY_ZERO", "")));
        Path file = folder.resolve("cases.answers");

        Recording.write(file, recordings);

        assertThat(Recording.read(file)).isEqualTo(recordings);
        assertThat(recordings.stream().flatMap(recording -> recording.failure().stream()))
                .containsExactly("DIVIDE_BY_ZERO");
    }

    private static Recording recording(String sql, String... values) {
        Answer answer = new Answer.Rows(
                List.of(new Answer.Column("n", "string")),
                Stream.of(values).map(Collections::singletonList).toList());
        return Recording.of(sql, Query.of(sql, Map.of()), answer);
    }
}
