package dev.pintail.sdk.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnvironmentTest {
    private Environment environment;

    @BeforeEach
    void storeToken(@TempDir Path home) throws IOException {
        Files.writeString(home.resolve("token"), "stored\n");
        environment = new Environment(Map.of("PINTAIL_HOME", home.toString(), "PINTAIL_TOKEN", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://localhost:7420", "http://127.0.0.1", "http://[::1]:80"})
    void offersTheStoredTokenToLoopback(URI service) {
        assertThat(environment.tokenFor(service)).isEqualTo("stored");
    }

    @ParameterizedTest
    @ValueSource(strings = {"https://pintail.example", "http://127.0.0.1.example", "http://localhost@pintail.example"})
    void offersOtherHostsOnlyATokenThatTheUserSet(URI service) {
        assertThatThrownBy(() -> environment.tokenFor(service)).hasMessageStartingWith("Set PINTAIL_TOKEN");
        assertThat(environment.with("PINTAIL_TOKEN", "given").tokenFor(service)).isEqualTo("given");
    }
}
