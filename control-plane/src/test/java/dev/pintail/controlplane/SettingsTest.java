package dev.pintail.controlplane;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.controlplane.job.Retention;
import dev.pintail.protocol.error.PintailException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @Test
    void listensOnLoopbackUnlessToldOtherwise() {
        Settings settings = Settings.from(Map.of("PINTAIL_HOST", "", "PINTAIL_TOKEN", " "));

        assertThat(settings.url(settings.port())).hasToString("http://127.0.0.1:7420");
        assertThat(settings.token()).isEmpty();
        assertThat(Settings.from(Map.of("PINTAIL_HOST", "::1")).url(1)).hasToString("http://[0:0:0:0:0:0:0:1]:1");
    }

    @Test
    void onKubernetesNamesWhatWouldBeLostWithThePod() {
        Map<String, String> variables =
                new HashMap<>(Map.of("PINTAIL_POOL", "kubernetes", "PINTAIL_STORAGE", "/data", "PINTAIL_TOKEN", "t"));
        assertThatThrownBy(() -> Settings.from(variables))
                .hasMessageContainingAll("PINTAIL_DATABASE_URL", "PINTAIL_STORAGE")
                .hasMessageNotContaining("PINTAIL_TOKEN");

        variables.putAll(Map.of("PINTAIL_STORAGE", "s3://bucket", "PINTAIL_DATABASE_URL", "jdbc:"));
        assertThat(Settings.from(variables).inPod()).isTrue();

        variables.remove("PINTAIL_TOKEN");
        assertThatThrownBy(() -> Settings.from(variables)).hasMessageEndingWith("Set PINTAIL_TOKEN");
    }

    @Test
    void readsDurations() {
        assertThat(Settings.from(Map.of(
                                "PINTAIL_KEEP_RESULTS",
                                "90m",
                                "PINTAIL_KEEP_HISTORY",
                                "7d",
                                "PINTAIL_KEEP_ARTIFACTS",
                                "2h"))
                        .retention())
                .isEqualTo(new Retention(Duration.ofMinutes(90), Duration.ofDays(7), Duration.ofHours(2)));
    }

    @ParameterizedTest
    @CsvSource({
        "PINTAIL_PORT, http",
        "PINTAIL_PORT, 65536",
        "PINTAIL_PORT, -1",
        "PINTAIL_HOST, [zz]",
        "PINTAIL_TOKEN, two words",
        "PINTAIL_STORAGE, gs://bucket",
        "PINTAIL_KEEP_RESULTS, 0",
        "PINTAIL_KEEP_HISTORY, soon",
        "PINTAIL_KEEP_HISTORY, 9999999d",
        "PINTAIL_LOG_LEVEL, loud",
        "PINTAIL_EXIT_WITH_PARENT, yes"
    })
    void namesTheVariableThatIsWrong(String name, String value) {
        assertThatThrownBy(() -> Settings.from(Map.of(name, value)))
                .isInstanceOf(PintailException.class)
                .hasMessageStartingWith(name + " must");
    }
}
