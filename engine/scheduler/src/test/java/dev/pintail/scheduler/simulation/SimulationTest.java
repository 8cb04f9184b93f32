package dev.pintail.scheduler.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The simulation checks its rules itself. {@code -Dseeds=N} runs more seeds, and {@code -Dseed=N} replays one. */
class SimulationTest {
    @Test
    @DisabledIfSystemProperty(named = "seed", matches = ".+")
    void noSeedBreaksARuleAndEveryKindOfEndIsReached() {
        Map<String, Long> outcomes = LongStream.range(0, Long.getLong("seeds", 1000))
                .parallel()
                .mapToObj(Simulation::run)
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(outcome -> outcome, TreeMap::new, Collectors.counting()));

        System.out.println("Simulated jobs ended: " + outcomes);
        assertThat(outcomes).containsKeys("succeeded", "cancelled", "BAD_FILE", "OUT_OF_MEMORY", "EXECUTOR_LOST");
        assertThat(outcomes.get("succeeded") * 3)
                .isGreaterThan(2
                        * outcomes.values().stream().mapToLong(Long::longValue).sum());
    }

    @Test
    @EnabledIfSystemProperty(named = "seed", matches = ".+")
    void theGivenSeedBreaksNoRule() {
        assertThat(Simulation.run(Long.getLong("seed"))).isNotEmpty();
    }

    @Test
    void aSeedGivesTheSameRun() {
        LongStream.range(0, 30).forEach(seed -> assertThat(Simulation.run(seed)).isEqualTo(Simulation.run(seed)));
    }
}
