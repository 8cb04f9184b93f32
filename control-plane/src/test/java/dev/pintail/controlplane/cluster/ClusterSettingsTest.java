package dev.pintail.controlplane.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.controlplane.setting.Variables;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.type.DataSize;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterSettingsTest {
    private static final ExecutorSize MACHINE = size(8, "16g");
    private static final Map<String, String> KUBERNETES = Map.of(
            "PINTAIL_POOL", "kubernetes",
            "PINTAIL_EXECUTOR_IMAGE", "example.com/executor:1",
            "PINTAIL_NAMESPACE", "batch",
            "PINTAIL_POD_NAME", "pintail-0",
            "PINTAIL_POD_UID", "uid",
            "PINTAIL_POD_IP", "192.0.2.7");

    @Test
    void locallyOneExecutorTakesTheWholeLimit() {
        assertThat(local("PINTAIL_CORES", "2").capacity().classes()).containsExactly(size(2, "16g"));
        assertThat(local("PINTAIL_MEMORY", "1g").capacity().classes()).containsExactly(size(8, "1g"));
        assertThat(local("PINTAIL_MEMORY", "").capacity().limit()).isEqualTo(MACHINE);
        assertThat(local("PINTAIL_EXECUTOR_IDLE_TIMEOUT", "90s").timeouts().idle())
                .hasSeconds(90);
    }

    @Test
    void classesAreSortedAndThoseAboveTheLimitLeftOut() {
        assertThat(local("PINTAIL_EXECUTOR_CLASSES", "4:8g, 1:1g, 16:12g")
                        .capacity()
                        .classes())
                .containsExactly(size(1, "1g"), size(4, "8g"));
        assertThat(onKubernetes("PINTAIL_MEMORY", "8g").capacity().classes())
                .containsExactly(size(1, "1g"), size(2, "4g"));
        assertThat(onKubernetes("PINTAIL_MEMORY", "800m").capacity().classes()).containsExactly(size(32, "800m"));
    }

    @Test
    void podsDialThePodsAddressWhichLoopbackCannotServe() {
        ClusterSettings settings = onKubernetes("PINTAIL_WARM_EXECUTORS", "0");

        assertThat(settings.addressOf(InetAddress.ofLiteral("0.0.0.0")).getHostAddress())
                .isEqualTo("192.0.2.7");
        assertThatThrownBy(() -> settings.addressOf(InetAddress.getLoopbackAddress()))
                .hasMessageStartingWith("PINTAIL_HOST must be");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    PINTAIL_POOL | docker
                    PINTAIL_CORES | 0
                    PINTAIL_CORES | all
                    PINTAIL_MEMORY | 100m
                    PINTAIL_MEMORY | plenty
                    PINTAIL_MAX_PROGRAMS | 0
                    PINTAIL_PROGRAM_MEMORY | 1m
                    PINTAIL_WARM_EXECUTORS | -1
                    PINTAIL_EXECUTOR_IDLE_TIMEOUT | soon
                    PINTAIL_EXECUTOR_START_TIMEOUT | 9999d
                    PINTAIL_EXECUTOR_DRAIN_TIMEOUT | 0s
                    PINTAIL_EXECUTOR_CLASSES | 4g
                    PINTAIL_EXECUTOR_CLASSES | 0:4g
                    PINTAIL_EXECUTOR_CLASSES | 1:1g,
                    PINTAIL_EXECUTOR_CLASSES | 1:500m
                    PINTAIL_EXECUTOR_CLASSES | 1:1g,2:1024m
                    PINTAIL_EXECUTOR_CPU_SHARE | 0
                    PINTAIL_EXECUTOR_CPU_SHARE | NaN
                    PINTAIL_EXECUTOR_DISK_PER_CORE | 1k
                    PINTAIL_DEPLOYMENT | My Pintail
                    PINTAIL_POD_IP | localhost
                    """)
    void namesTheSettingThatIsWrong(String variable, String value) {
        assertThatThrownBy(() -> onKubernetes(variable, value))
                .isInstanceOf(PintailException.class)
                .hasMessageStartingWith(variable)
                .hasMessageEndingWith("not '" + value + "'");
    }

    @ParameterizedTest
    @CsvSource({
        "PINTAIL_EXECUTOR_IMAGE, '', must be set",
        "PINTAIL_POD_UID, '', must be set",
        "PINTAIL_EXECUTOR_CLASSES, 64:1g, has no class within the 32 cores",
        "PINTAIL_WARM_EXECUTORS, 33, is 33"
    })
    void namesWhatIsMissingOrBeyondTheLimit(String variable, String value, String problem) {
        assertThatThrownBy(() -> onKubernetes(variable, value)).hasMessageStartingWith(variable + " " + problem);
    }

    private static ClusterSettings local(String variable, String value) {
        return ClusterSettings.from(new Variables(Map.of(variable, value)), MACHINE);
    }

    private static ClusterSettings onKubernetes(String variable, String value) {
        Map<String, String> environment = new HashMap<>(KUBERNETES);
        environment.put(variable, value);
        return ClusterSettings.from(new Variables(environment), MACHINE);
    }

    private static ExecutorSize size(int cores, String memory) {
        return new ExecutorSize(cores, DataSize.parse(memory));
    }
}
