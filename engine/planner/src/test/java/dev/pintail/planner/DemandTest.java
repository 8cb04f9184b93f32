package dev.pintail.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.Offer;
import dev.pintail.protocol.type.DataSize;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What stages ask for, when executors come in several sizes. */
class DemandTest {
    private static final List<Offer> OFFERS =
            List.of(offer(64, 1, "1g"), offer(32, 2, "4g"), offer(16, 4, "16g"), offer(4, 8, "64g"));

    @Test
    void aSmallJobIsPlannedForTheSmallestExecutor() {
        Demand demand =
                first("SELECT region, count(*) FROM stores GROUP BY region").demand();

        assertThat(demand.executor()).isEqualTo(DataSize.parse("1g"));
        assertThat(demand.memory()).isLessThan(DataSize.parse("1m"));
    }

    @Test
    void muchInputCallsForALargerExecutorAndManyGroupsForMoreMemory() {
        Demand few = first("SELECT store, sum(price) FROM sales GROUP BY store").demand();
        Demand many =
                first("SELECT ticket, sum(price) FROM sales GROUP BY ticket").demand();

        assertThat(few.executor()).isGreaterThan(DataSize.parse("1g"));
        assertThat(few.memory()).isLessThan(DataSize.parse("1m"));
        // 20 million groups of two 8-byte values.
        assertThat(many.memory()).isGreaterThan(DataSize.parse("300m"));
    }

    @Test
    void noEstimateCallsForTheLargestExecutor() {
        String sql = "SELECT * FROM items a, items b ORDER BY a.brand + b.brand";

        // Each upper bound is about what one task can have of the executor.
        assertThat(first(sql).demand().memory()).isBetween(DataSize.parse("7g"), DataSize.parse("8g"));
        assertThat(first(sql, List.of(OFFERS.getFirst(), OFFERS.getLast()))
                        .demand()
                        .memory())
                .isBetween(DataSize.parse("300m"), DataSize.parse("486m"));
    }

    @Test
    void aLoneExecutorRunsALargerJobAsOneTaskIfItCanSpill() {
        String sums = "SELECT ticket, sum(price), max(item), min(store) FROM sales GROUP BY ticket";
        String lists = sums.replace("min(store)", "collect_list(store)");

        assertThat(first(sums, List.of(offer(1, 2, "2g"))).fragment().output()).isInstanceOf(Output.Result.class);
        assertThat(List.of(
                        first(sums, List.of(offer(2, 2, "2g"))),
                        first(sums, List.of(offer(1, 2, "1g"))),
                        first(lists, List.of(offer(1, 2, "2g")))))
                .allMatch(stage -> stage.fragment().output() instanceof Output.Shuffle);
    }

    private static Stage first(String sql) {
        return first(sql, OFFERS);
    }

    private static Stage first(String sql, List<Offer> offers) {
        Plan.Query query = (Plan.Query) Shop.plan(Shop.request(sql, JobSettings.DEFAULT), offers);
        return query.stages().start(List.of(Optional.of(new Output.Result("")))).getFirst();
    }

    private static Offer offer(int executors, int cores, String memory) {
        return new Offer(executors, new ExecutorSize(cores, DataSize.parse(memory)));
    }
}
