package dev.pintail.controlplane.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** {@code -Dpintail.fuzz.first=SEED} and {@code -Dpintail.fuzz.count=N} choose other seeds, or replay one. */
class FuzzTest {
    @Test
    void everyInputIsPlannedOrIsRefusedAsTheUsersFault() throws Exception {
        Process fuzzer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx384m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Fuzzer.class.getName(),
                        System.getProperty("pintail.fuzz.first", "0"),
                        System.getProperty("pintail.fuzz.count", "1000"))
                .redirectErrorStream(true)
                .start();
        try {
            String report = new String(fuzzer.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            System.out.print(report);

            assertThat(fuzzer.waitFor()).as(report).isZero();
        } finally {
            fuzzer.destroyForcibly();
        }
    }
}
