package dev.pintail.controlplane.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.type.DataSize;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterSettingsTest {
    private static final ExecutorSize DEFAULTS = new ExecutorSize(8, DataSize.parse("16g"));

    @Test
    void takesDefaultsForWhatIsNotSet() {
        assertThat(capacity(OptionalInt.of(2), Optional.empty())).isEqualTo(new ExecutorSize(2, DEFAULTS.memory()));
        assertThat(capacity(OptionalInt.empty(), Optional.of("1g")))
                .isEqualTo(new ExecutorSize(8, new DataSize(1L << 30)));
    }

    @ParameterizedTest
    @CsvSource({"0, 2g, PINTAIL_CORES", "2, 100m, PINTAIL_MEMORY", "2, plenty, PINTAIL_MEMORY"})
    void namesTheSettingThatIsWrong(int cores, String memory, String setting) {
        assertThatThrownBy(() -> capacity(OptionalInt.of(cores), Optional.of(memory)))
                .isInstanceOf(PintailException.class)
                .hasMessageStartingWith(setting);
    }

    private static ExecutorSize capacity(OptionalInt cores, Optional<String> memory) {
        return new ClusterSettings(Path.of("home"), Path.of("executor"), cores, memory, Duration.ZERO, Duration.ZERO)
                .capacity(DEFAULTS);
    }
}
