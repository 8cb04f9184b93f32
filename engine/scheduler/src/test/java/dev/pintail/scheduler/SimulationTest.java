package dev.pintail.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The simulation itself checks that every job ends, that nothing is over-granted and that the pool reaches zero. */
class SimulationTest {
    @Test
    void withoutMishapsNoAttemptFailsThoughExecutorsAreEvicted() {
        assertThat(outcomes(200, 0)).containsOnly("succeeded", "cancelled");
    }

    @Test
    void withMishapsEveryKindOfEndIsReached() {
        assertThat(outcomes(1000, 1)).contains("succeeded", "cancelled", "BAD_FILE", "OUT_OF_MEMORY", "EXECUTOR_LOST");
    }

    @Test
    void inAStormEveryJobStillEnds() {
        assertThat(outcomes(300, 3)).contains("succeeded", "EXECUTOR_LOST");
    }

    @Test
    void aSeedGivesTheSameRun() {
        assertThat(outcomes(30, 2)).isEqualTo(outcomes(30, 2));
    }

    private static List<String> outcomes(int seeds, double badLuck) {
        List<String> outcomes = new ArrayList<>();
        for (int seed = 0; seed < seeds; seed++) {
            try {
                outcomes.addAll(new Simulation(seed, badLuck).run());
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("Seed " + seed, e);
            }
        }
        return outcomes;
    }
}
