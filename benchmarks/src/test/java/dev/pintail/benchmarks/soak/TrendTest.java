package dev.pintail.benchmarks.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TrendTest {
    @Test
    void warmingUpAndASawtoothLevelOff() {
        assertThat(new Trend(0, List.of(10.0, 60.0, 100.0, 70.0, 60.0, 105.0)).levelsOff())
                .isTrue();
    }

    @Test
    void steadyGrowthDoesNot() {
        assertThat(new Trend(2, List.of(50.0, 55.0, 60.0, 65.0, 70.0, 75.0)).levelsOff())
                .isFalse();
    }
}
