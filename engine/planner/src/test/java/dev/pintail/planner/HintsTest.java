package dev.pintail.planner;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HintsTest {
    @ParameterizedTest
    @ValueSource(strings = {"BROADCAST", "BROADCASTJOIN", "MAPJOIN"})
    void broadcastsTheNamedSideThoughItIsTheLarger(String hint) {
        assertThat(Shop.explain("SELECT /*+ " + hint + "(i) */ brand FROM stores JOIN items i ON store = item"))
                .containsExactly(
                        "1: scan items -> hash partitions", "2: all of stage 1, scan stores, inner join -> result");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BROADCAST(stores)            | stores LEFT JOIN sales
            BROADCAST(sales)             | sales JOIN stores
            MERGE(stores)                | sales JOIN stores
            SHUFFLE_HASH(sales)          | sales JOIN stores
            SHUFFLE_REPLICATE_NL(stores) | sales JOIN stores
            """)
    void shufflesWhenAskedToOrWhenABroadcastWouldBeWrongOrTooLarge(String hint, String join) {
        assertThat(Shop.explain("SELECT /*+ " + hint + " */ * FROM " + join + " USING (store)"))
                .hasSize(3)
                .noneMatch(stage -> stage.contains("all of stage"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT /*+ REPARTITION(7, store) */ price FROM sales | 1: scan sales -> 7 partitions
            SELECT /*+ REBALANCE(store) */ price FROM sales      | 1: scan sales -> hash partitions
            SELECT /*+ COALESCE(1) */ price FROM sales           | 1: scan sales, coalesce -> result
            SELECT price FROM sales DISTRIBUTE BY store          | 1: scan sales -> hash partitions
            SELECT price FROM sales SORT BY store                | 1: scan sales, sort within partitions -> result
            """)
    void partitionsAsAsked(String sql, String firstStage) {
        assertThat(Shop.explain(sql)).first().isEqualTo(firstStage);
    }

    @ParameterizedTest
    @ValueSource(strings = {"store", "7, store, price"})
    void partitionsByRangesOfASample(String parameters) {
        assertThat(Shop.explain("SELECT /*+ REPARTITION_BY_RANGE(" + parameters + ") */ store, price FROM sales"))
                .containsExactly(
                        "1: scan sales -> sample for sorting",
                        "2: scan sales -> range partitions",
                        "3: stage 2 -> result");
    }
}
