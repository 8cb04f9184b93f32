package dev.pintail.e2e;

import static dev.pintail.sdk.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.pintail.e2e.product.Server;
import dev.pintail.e2e.support.Area;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.sdk.Column;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.encoding.Row;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What is just within a limit runs all the way through an executor, and a result past its limit is stopped. */
@EndToEnd
@Tag("slow")
class LimitsTest {
    private static final long SMALL_STACK = 256 << 10;

    private final Testbed testbed;

    LimitsTest(Testbed testbed) {
        this.testbed = testbed;
    }

    static Stream<Arguments> largeQueries() {
        return Stream.of(
                arguments("divisions", "SELECT id" + " DIV id".repeat(595) + " FROM range(1, 2)", 1),
                arguments(
                        "brackets",
                        "SELECT id FROM " + "(SELECT id + 1 AS id FROM ".repeat(198) + "range(1)" + ")".repeat(198),
                        198),
                arguments("views", views(990, "SELECT id + 1 AS id FROM v%1$d", "TABLE v990"), 990),
                arguments("unions", "SELECT sum(n) FROM (" + list(2900, "SELECT 1L AS n", " UNION ALL ") + ")", 2900),
                arguments(
                        "a list",
                        "SELECT count(*) FROM range(200000) WHERE id IN (" + list(100_000, "%d", ", ") + ")",
                        100_000),
                arguments(
                        "a type",
                        views(60, "SELECT array(id) AS id FROM v%1$d", "SELECT count(DISTINCT id) FROM v60"),
                        1));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("largeQueries")
    @Tag("long")
    void aQueryCloseToALimitRuns(String shape, String sql, long answer) {
        assertThat(testbed.session().sql(sql).collect()).as(shape).containsExactly(Row.of(answer));
    }

    @Test
    void theDeepestColumnWorksOnAThreadWithASmallStack() throws Exception {
        FutureTask<List<Row>> query = new FutureTask<>(
                () -> testbed.session().range(1).select(sumOf(599)).collect());

        new Thread(null, query, "small", SMALL_STACK).start();

        assertThat(query.get()).containsExactly(Row.of(599L));
        assertThatThrownBy(() -> testbed.session().range(1).select(sumOf(100_000)))
                .hasMessageContaining("nested over 2000 deep");
    }

    @Test
    void aResultPastTheLimitFailsWhileItIsWritten() throws IOException {
        try (Server server = Server.start(testbed.embedded().with("PINTAIL_MAX_RESULT", "1m"));
                Session session = server.connect(Session.builder())) {
            // The first would never end, and no one task of the second is over the limit.
            assertThatThrownBy(() -> session.range(1L << 50).collect()).hasMessageContaining("limit of 1.0 MiB");
            assertThatThrownBy(() -> session.range(400_000).repartition(8).collect())
                    .hasMessageContaining("limit of 1.0 MiB");

            assertThat(new Area.Local(server.pintail().home()).files()).noneMatch(file -> file.endsWith(".arrows"));
            assertThat(session.range(100_000).collect()).hasSize(100_000);
            assertThat(session.range(400_000).cache().count()).isEqualTo(400_000);
        }
    }

    private static Column sumOf(int ones) {
        return Stream.iterate(col("id"), sum -> sum.plus(1L))
                .skip(ones)
                .findFirst()
                .orElseThrow();
    }

    private static String views(int count, String query, String last) {
        return "WITH v0 AS (SELECT id FROM range(1)), " + list(count, "v%2$d AS (" + query + ")", ", ") + " " + last;
    }

    private static String list(int count, String item, String separator) {
        return IntStream.range(0, count).mapToObj(i -> item.formatted(i, i + 1)).collect(Collectors.joining(separator));
    }
}
