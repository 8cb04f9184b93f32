package dev.pintail.controlplane.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.type.DataSize;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterSettingsTest {
    private static final ExecutorSize DEFAULTS = new ExecutorSize(8, DataSize.parse("16g"));

    @Test
    void takesDefaultsForWhatIsNotSet() {
        assertThat(with("PINTAIL_CORES", "2").capacity()).isEqualTo(new ExecutorSize(2, DEFAULTS.memory()));
        assertThat(with("PINTAIL_MEMORY", "1g").capacity()).isEqualTo(new ExecutorSize(8, new DataSize(1L << 30)));
        assertThat(with("PINTAIL_MEMORY", "").capacity()).isEqualTo(DEFAULTS);
        assertThat(with("PINTAIL_EXECUTOR_IDLE_TIMEOUT", "90s").timeouts().idle())
                .hasSeconds(90);
    }

    @ParameterizedTest
    @CsvSource({
        "PINTAIL_CORES, 0",
        "PINTAIL_CORES, all",
        "PINTAIL_MEMORY, 100m",
        "PINTAIL_MEMORY, plenty",
        "PINTAIL_MAX_PROGRAMS, 0",
        "PINTAIL_PROGRAM_MEMORY, 1m",
        "PINTAIL_EXECUTOR_IDLE_TIMEOUT, soon",
        "PINTAIL_EXECUTOR_START_TIMEOUT, 9999d"
    })
    void namesTheSettingThatIsWrong(String variable, String value) {
        assertThatThrownBy(() -> with(variable, value))
                .isInstanceOf(PintailException.class)
                .hasMessageStartingWith(variable)
                .hasMessageEndingWith("not '" + value + "'");
    }

    private static ClusterSettings with(String variable, String value) {
        Map<String, String> environment =
                Map.of("PINTAIL_HOME", "home", "PINTAIL_EXECUTOR_HOME", "executor", variable, value);
        return ClusterSettings.from(
                new SmallRyeConfigBuilder()
                        .withSources(new EnvConfigSource(environment, EnvConfigSource.ORDINAL))
                        .build(),
                DEFAULTS);
    }
}
