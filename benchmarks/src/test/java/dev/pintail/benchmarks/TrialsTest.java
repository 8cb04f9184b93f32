package dev.pintail.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.benchmarks.engine.Contender;
import dev.pintail.benchmarks.programs.Digest;
import dev.pintail.benchmarks.programs.Trial;
import dev.pintail.benchmarks.programs.Workload;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrialsTest {
    private final Trials trials = new Trials();

    @Test
    void partitionsMayBeCutAnywhere() {
        add(Contender.SPARK, 9, digest(1, 2, 3, 4));
        add(Contender.PINTAIL_2, 3, Digest.concatenated(List.of(digest(1), digest(), digest(2, 3), digest(4))));

        assertThat(trials.faults()).isEmpty();
    }

    @Test
    void anotherOrderOtherValuesAndNoRowsAreFaults() {
        add(Contender.SPARK, 9, digest(1, 2, 3, 4));
        add(Contender.PINTAIL_2, 3, Digest.concatenated(List.of(digest(3, 4), digest(1, 2))));
        add(Contender.PINTAIL_2, 3, digest(2, 2, 2, 4));
        add(Contender.PINTAIL_2, 3, digest());

        assertThat(trials.faults()).hasSize(3).allMatch(fault -> fault.startsWith("Pintail, 2 executors, Sort: "));
    }

    @Test
    void theTableComparesMedians() {
        IntStream.of(20, 8, 9).forEach(seconds -> add(Contender.SPARK, seconds, digest(1, 2)));
        IntStream.of(4, 1, 5).forEach(seconds -> add(Contender.PINTAIL_2, seconds, digest(1, 2)));

        assertThat(trials.table()).endsWith("| Sort | 2 | 9.00 s | 4.00 s | 2.25 |\n");
    }

    private void add(Contender contender, int seconds, Digest answer) {
        trials.add(contender, new Trial(Workload.SORT, Duration.ofSeconds(seconds), answer));
    }

    private static Digest digest(int... elements) {
        return Digest.of(IntStream.of(elements).iterator(), Integer::longValue);
    }
}
