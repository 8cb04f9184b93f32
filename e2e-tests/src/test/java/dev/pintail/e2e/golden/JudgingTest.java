package dev.pintail.e2e.golden;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The runner must not take a wrong answer, or a lucky one, for right. */
class JudgingTest {
    private final Divergence divergence = new Divergence();

    @Test
    void rowsMayComeInAnyOrderUnlessTheyAreSorted() {
        assertThat(difference("SELECT a FROM t", "2\n1", "1", "2")).isEmpty();
        assertThat(difference("SELECT a FROM t ORDER BY a DESC", "2\n1", "1", "2"))
                .isPresent();
        assertThat(difference("SELECT a FROM t", "1\n1\n2", "1", "2", "2")).isPresent();
        assertThat(difference("SELECT a FROM t", "", "1")).isPresent();
    }

    @Test
    void sortedRowsMayChangePlacesOnlyWithThoseThatTheyTieWith() {
        GoldenQuery query = query("SELECT a FROM t ORDER BY b LIMIT 3", "1\n2\n3");
        // The first two tie.
        Function<String, Optional<Table>> service =
                sql -> Optional.of(sql.endsWith(", 1 ASC LIMIT 3") ? table("1", "2", "3") : table("2", "1", "3"));

        assertThat(new Comparison(query, table("2", "1", "3"), service).difference())
                .isEmpty();
        assertThat(new Comparison(query, table("1", "3", "2"), service).difference())
                .isPresent();
    }

    @Test
    void onlyASumMayDifferInItsLastDigits() {
        assertThat(difference("SELECT sum(a) FROM t", "0.3", "0.30000000000000004"))
                .isEmpty();
        assertThat(difference("SELECT sum(a) FROM t", "0.3", "0.3000001")).isPresent();
        assertThat(difference("SELECT a + b FROM t", "0.3", "0.30000000000000004"))
                .isPresent();
    }

    @Test
    void aRefusedInsertHoldsBackWhatReadsItsTableUntilThatIsDropped() {
        accept("CREATE TABLE t (a int)");
        accept("CREATE TEMPORARY VIEW v AS SELECT a FROM t");
        refuse("INSERT INTO default.`t` VALUES (1)");

        assertThat(obstacle("SELECT count(*) FROM v WHERE false")).isPresent();
        assertThat(obstacle("SELECT 1")).isEmpty();

        accept("DROP TABLE t");
        assertThat(obstacle("SELECT a FROM t")).isEmpty();
    }

    @Test
    void aRefusedSettingHoldsBackQueriesUntilItIsRestored() {
        refuse("SET spark.sql.ansi.enabled = false");
        assertThat(obstacle("SELECT 1")).isPresent();

        refuse("SET spark.sql.ansi.enabled=true");
        assertThat(obstacle("SELECT 1")).isEmpty();
    }

    private void accept(String sql) {
        divergence.agree(Effect.of(sql), sql);
    }

    private void refuse(String sql) {
        divergence.differ(Effect.of(sql), "refused");
    }

    private Optional<String> obstacle(String sql) {
        return divergence.obstacle(query(sql, ""), Effect.of(sql));
    }

    private static Optional<String> difference(String sql, String sparks, String... ours) {
        return new Comparison(query(sql, sparks), table(ours), variant -> Optional.of(table(ours))).difference();
    }

    private static GoldenQuery query(String sql, String output) {
        return new GoldenQuery("file", 1, sql, "struct<a:double>", output);
    }

    private static Table table(String... values) {
        return new Table(
                List.of(new Field("a", Primitive.DOUBLE)),
                Stream.of(values).map(List::of).toList());
    }
}
