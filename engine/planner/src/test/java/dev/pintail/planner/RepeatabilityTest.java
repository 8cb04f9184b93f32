package dev.pintail.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Stage;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stage may be called repeatable only if a second run of a task is sure to put the same rows in each partition. */
class RepeatabilityTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT ticket, sum(price), count(*), max(item) FROM sales WHERE store > 3 GROUP BY ticket",
                "SELECT DISTINCT ticket FROM sales",
                "SELECT * FROM sales JOIN tickets USING (ticket)"
            })
    void theseAre(String sql) {
        assertThat(first(sql).repeatable()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT ticket, count(*) FROM sales WHERE rand() < 0.5 GROUP BY ticket",
                "SELECT ticket, count(*) FROM sales WHERE rand(7) < 0.5 GROUP BY ticket",
                "SELECT ticket, sum(CAST(price AS DOUBLE)) FROM sales GROUP BY ticket",
                "SELECT ticket, stddev(price) FROM sales GROUP BY ticket",
                "SELECT ticket, first(price) FROM sales GROUP BY ticket",
                "SELECT * FROM sales LIMIT 10",
                "SELECT * FROM sales ORDER BY price LIMIT 10"
            })
    void theseAreNot(String sql) {
        assertThat(first(sql).repeatable()).isFalse();
    }

    private static Stage first(String sql) {
        return Shop.stages(sql)
                .start(List.of(Optional.of(new Output.Result(""))))
                .getFirst();
    }
}
