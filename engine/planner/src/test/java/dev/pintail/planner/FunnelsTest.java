package dev.pintail.planner;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No task of these queries over 100 million rows may be left alone with a large input. */
class FunnelsTest {
    private static final Pattern STAGE =
            Pattern.compile("Stage (\\d+) \\((\\d+) tasks?, about ([\\d,]+) rows?\\): (.*)");
    private static final long SMALL = 1_000_000;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT rank() OVER (PARTITION BY item ORDER BY price), sum(price) OVER (PARTITION BY ticket) FROM sales",
                "SELECT price - median(price) OVER () FROM sales",
                "SELECT store, item, sum(price) FROM sales GROUP BY CUBE (store, item)",
                "SELECT count(DISTINCT ticket), count(DISTINCT item), sum(price) FROM sales WHERE rand() < 2",
                "SELECT count(DISTINCT ticket) FILTER (WHERE price > 1) FROM sales",
                "SELECT store, percentile(price, 0.9) FROM sales GROUP BY store",
                "SELECT ticket FROM sales INTERSECT ALL SELECT ticket FROM tickets EXCEPT SELECT item FROM items UNION SELECT 1",
                "SELECT * FROM sales ORDER BY price LIMIT 10 OFFSET 1000",
                "SELECT * FROM sales ORDER BY price",
                "SELECT * FROM sales PIVOT (sum(price), count(DISTINCT ticket) FOR store IN (1, 2))",
                "SELECT * FROM items i, LATERAL (SELECT price FROM sales s WHERE s.item = i.item ORDER BY price LIMIT 3)",
                "SELECT * FROM stores t LEFT JOIN LATERAL (SELECT max(item) FROM sales s WHERE s.price > t.region)",
                "SELECT * FROM sales FULL JOIN stores ON price < region"
            })
    void leavesNoLargeInputToOneTask(String sql) {
        Map<String, Long> rows = new HashMap<>();
        for (String line :
                ((Plan.Explanation) Shop.plan("EXPLAIN " + sql)).text().lines().toList()) {
            Matcher stage = STAGE.matcher(line);
            assertThat(stage.matches()).as(line).isTrue();
            rows.put(stage.group(1), Long.parseLong(stage.group(3).replace(",", "")));
            if (stage.group(2).equals("1")) {
                assertThat(stage.group(4)).doesNotContain("scan sales", "scan tickets");
                assertThat(Pattern.compile("stage (\\d+)")
                                .matcher(line)
                                .results()
                                .map(read -> rows.get(read.group(1))))
                        .as(line)
                        .allMatch(count -> count <= SMALL);
            }
        }
    }

    @Test
    void takesOutDuplicatesBeforeItGathersFewGroups() {
        assertThat(Shop.explain("SELECT store, count(DISTINCT ticket), count(DISTINCT item) FROM sales GROUP BY store"))
                .containsExactly(
                        "1: scan sales, explode, aggregate -> hash partitions",
                        "2: stage 1, aggregate, aggregate -> hash partitions",
                        "3: stage 2, final aggregate -> result");
    }
}
