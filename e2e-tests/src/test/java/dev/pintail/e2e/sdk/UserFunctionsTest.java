package dev.pintail.e2e.sdk;

import static dev.pintail.sdk.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.type.DataType;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.UserDefinedFunction;
import dev.pintail.sdk.encoding.Row;
import dev.pintail.sdk.function.Aggregator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

@EndToEnd
class UserFunctionsTest {
    private final Session session;

    record Split(String head, int rest) {}

    record Weighted(@Nullable Double value, long weight) {}

    record Sums(double values, long weights) {}

    static final class WeightedMean implements Aggregator<Weighted, Sums, @Nullable Double> {
        @Override
        public Sums zero() {
            return new Sums(0, 0);
        }

        @Override
        public Sums reduce(Sums sums, Weighted row) {
            return row.value() == null ? sums : merge(sums, new Sums(row.value() * row.weight(), row.weight()));
        }

        @Override
        public Sums merge(Sums first, Sums second) {
            return new Sums(first.values() + second.values(), first.weights() + second.weights());
        }

        @Override
        public @Nullable Double finish(Sums sums) {
            return sums.weights() == 0 ? null : sums.values() / sums.weights();
        }
    }

    UserFunctionsTest(Testbed testbed) {
        session = testbed.session();
    }

    @Test
    void scalarFunctionsServeSqlAndDataFrames() {
        UserDefinedFunction share = session.udf().register("share_of", (Long whole, Long parts) -> whole / parts);
        session.udf()
                .register(
                        "split_word",
                        (String word) -> word == null ? null : new Split(word.substring(0, 1), word.length() - 1));
        session.udf()
                .register(
                        "doubled",
                        (List<Integer> list) ->
                                list.stream().map(value -> 2 * value).toList(),
                        DataType.parse("array<bigint>"),
                        DataType.parse("array<int>"));

        assertThat(session.sql("""
                        SELECT CASE WHEN n <> 0 THEN SHARE_OF(12, n) END, split_word(word).rest, doubled(array(n, 1))
                        FROM VALUES (0, 'abc'), (4, NULL) AS t(n, word) ORDER BY n""").collect())
                .containsExactly(Row.of(null, 2, List.of(0L, 2L)), Row.of(3L, null, List.of(8L, 2L)));
        assertThatThrownBy(() -> session.range(2)
                        .select(share.apply(col("id"), col("id")))
                        .collect())
                .hasMessageContainingAll("UserFunctionsTest.java:", "share_of failed", "ArithmeticException");
    }

    @Test
    void aTypeThatTheSignatureHidesMustBeGiven() {
        assertThatThrownBy(() -> session.udf().register("words", (String text) -> List.of(text)))
                .hasMessageContainingAll("the result of words", "java.util.List");
    }

    @Test
    void anAggregateFunctionServesGroupsAndWholeTables() {
        UserDefinedFunction mean = session.udf().register("weighted_mean", new WeightedMean());

        assertThat(session.sql("""
                        SELECT key, weighted_mean(value, weight), count(*)
                        FROM VALUES (0D, 1, 3), (-0D, 5, 1), (NULL, 7, 2), (NULL, NULL, 9), (1D, NULL, 1) AS t(key, value, weight)
                        GROUP BY key ORDER BY key""").collect())
                .containsExactly(Row.of(null, 7.0, 2L), Row.of(0.0, 2.0, 2L), Row.of(1.0, null, 1L));
        assertThat(session.range(0).agg(mean.apply(col("id"), col("id"))).collect())
                .containsExactly(Row.of(new Object[] {null}));
    }
}
