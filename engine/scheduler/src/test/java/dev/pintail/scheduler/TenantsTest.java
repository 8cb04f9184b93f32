package dev.pintail.scheduler;

import static dev.pintail.scheduler.Bench.SMALL;
import static dev.pintail.scheduler.Stages.answered;
import static dev.pintail.scheduler.Stages.scan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.cluster.ExecutorStatus;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.type.DataSize;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TenantsTest {
    private static final Capacity POOL = new Capacity(List.of(SMALL), Bench.size(8, "8g"), 0)
            .dividedInto(Map.of(
                    "heavy",
                    new Share(Optional.empty(), 3),
                    "capped",
                    new Share(Optional.of(DataSize.parse("2g")), 1)));

    private final Bench bench = new Bench(POOL);

    @Test
    void tenantsShareByWeightHoweverManyJobsEachHas() {
        List.of("a", "b", "c").forEach(job -> flood(job, "light"));
        assertThat(executorsByTenant()).isEqualTo(Map.of("light", 8L));

        flood("d", "heavy");
        List.copyOf(bench.running()).forEach(sent -> bench.succeed(sent, answered("")));
        bench.dismissed().forEach(executor -> bench.exit(executor, Bench.CRASH));

        assertThat(executorsByTenant()).isEqualTo(Map.of("light", 2L, "heavy", 6L));
        assertThat(bench.failures()).isEmpty();
    }

    @Test
    void aQuotaHoldsThoughThePoolHasRoomAndIsNamedAsTheReasonToWait() {
        List.of("a", "b", "c").forEach(job -> flood(job, "capped"));

        assertThat(executorsByTenant()).isEqualTo(Map.of("capped", 2L));
        assertThat(bench.waitingFor()).get().asString().contains("the tenant's quota of 2.0 GiB");
        assertThatThrownBy(() -> POOL.terms("capped", new JobSettings(null, 3, null, null)))
                .hasMessageContaining("the tenant's 2.0 GiB of memory is enough for 2, not 3");
    }

    @Test
    void anIdleExecutorIsNotLentToAnotherTenant() {
        bench.run("a", scan(0, "t", 1, new Output.Answer()));
        bench.drain(answered(""));
        bench.close("a");

        bench.openFor("b", "light");
        bench.submit("b", scan(0, "t", 1, new Output.Answer()));
        assertThat(bench.running()).isEmpty();
        bench.readyAll();

        assertThat(bench.oldest().executor()).isEqualTo("executor-2");
    }

    private void flood(String job, String tenant) {
        bench.openFor(job, tenant);
        bench.submit(job, scan(0, "t", 1000, new Output.Answer()));
        bench.readyAll();
    }

    private Map<String, Long> executorsByTenant() {
        return bench.status().executors().stream()
                .collect(Collectors.groupingBy(ExecutorStatus::tenant, Collectors.counting()));
    }
}
