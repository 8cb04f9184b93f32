package dev.pintail.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.support.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When the launch scripts use and make start-up caches. They run on a JDK whose {@code java} only prints its arguments. */
class StartCachesTest {
    private static final String CACHE_OPTION = "-XX:SharedArchiveFile=";

    @TempDir
    private Path folder;

    private Path caches;
    private Path calls;
    private Pintail pintail;

    @BeforeEach
    void install() throws IOException {
        caches = folder.resolve("my caches");
        calls = folder.resolve("calls");
        for (String script : List.of("pintail", "pintail-service", "make-caches", "environment.sh", "find-jdk")) {
            write(
                    "pintail/bin/" + script,
                    Files.readString(Project.DISTRIBUTION.resolve("bin").resolve(script)));
        }
        write("pintail/control-plane/lib/main/library.jar", "one");
        write("jdk/release", "JAVA_VERSION=\"25\"");
        write("jdk/lib/modules", "one");
        write("jdk/bin/javac", "");
        write(
                "jdk/bin/java",
                "#!/bin/sh\necho \"$@\" \"$PINTAIL_EXECUTOR_JVM_OPTION\"\necho \"secret=$SECRET\" >>'" + calls + "'\n");
        pintail = Pintail.of(folder.resolve("pintail"), folder)
                .with("JAVA_HOME", folder.resolve("jdk").toString())
                .with("PINTAIL_START_CACHE", caches.toString())
                .with("SECRET", "mine");
    }

    @Test
    void commandsThatStartTogetherTryOnceAndPassOnNoSetting() throws IOException {
        Stream.of(1, 2, 3)
                .parallel()
                .forEach(_ -> assertThat(pintail.run("sql").output()).doesNotContain(CACHE_OPTION));
        awaitFailedTry();
        script("make-caches").run("--unattended");

        assertThat(Files.readAllLines(calls))
                .containsExactlyInAnyOrder("secret=mine", "secret=mine", "secret=mine", "secret=");
    }

    @Test
    void aFailedTryIsRepeatedByHandOrAfterAWhile() throws IOException {
        script("make-caches").run("--unattended");
        assertThat(script("make-caches").run().code()).isNotZero();
        assertThat(Files.readAllLines(calls)).hasSize(2);

        Files.setLastModifiedTime(awaitFailedTry(), FileTime.from(Instant.now().minus(Duration.ofHours(2))));
        script("make-caches").run("--unattended");
        assertThat(Files.readAllLines(calls)).hasSize(3);
    }

    @Test
    void theMakerHoldsNoFileOfTheCommand() throws IOException {
        write("pintail/bin/make-caches", "#!/bin/sh\necho maker >&7\necho done >'" + folder.resolve("done") + "'\n");

        new Pintail(List.of("sh", "-c", "pintail/bin/pintail sql 7>held"), folder, pintail.environment())
                .run()
                .output();

        await().pollDelay(Duration.ZERO)
                .atMost(Duration.ofMinutes(2))
                .until(() -> Files.exists(folder.resolve("done")));
        assertThat(folder.resolve("held")).isEmptyFile();
    }

    @Test
    void cachesThatOthersCouldReplaceAreNeitherUsedNorMade() throws IOException {
        pretendToMake();
        Files.setPosixFilePermissions(caches, PosixFilePermissions.fromString("rwxrwxr-x"));

        assertThat(pintail.run("--help").output()).doesNotContain(CACHE_OPTION);
        assertThat(script("make-caches").run().err()).contains("nobody else may be able to write to it");
    }

    @Test
    void cachesServeOnlyTheJarsAndTheJdkThatMadeThem() throws IOException {
        Path made = pretendToMake();
        assertThat(pintail.run("--help").output()).contains(CACHE_OPTION + made.resolve("lib.jsa"));
        assertThat(script("pintail-service").run().output())
                .contains(
                        CACHE_OPTION + made.resolve("control-plane.jsa"), CACHE_OPTION + made.resolve("executor.jsa"));
        assertThat(pintail.with("PINTAIL_START_CACHE", "off").run("sql").output())
                .doesNotContain(CACHE_OPTION);

        for (String changed : List.of("pintail/control-plane/lib/main/library.jar", "jdk/lib/modules")) {
            assertThat(pintail.run("--help").output()).contains(CACHE_OPTION);
            write(changed, "another");
            assertThat(pintail.run("--help").output()).doesNotContain(CACHE_OPTION);
            pretendToMake();
        }
    }

    private Path pretendToMake() throws IOException {
        script("make-caches").run();
        Path draft = awaitFailedTry();
        return Files.move(draft, Path.of(draft.toString().replace(".draft", "")));
    }

    /** With no class lists the maker fails, and marks its draft. */
    private Path awaitFailedTry() {
        return await().pollDelay(Duration.ZERO)
                .atMost(Duration.ofMinutes(2))
                .ignoreExceptions()
                .until(
                        () -> {
                            assertThat(Files.readAllLines(calls)).contains("secret=");
                            try (Stream<Path> entries = Files.list(caches)) {
                                Path draft = entries.filter(
                                                entry -> entry.toString().endsWith(".draft"))
                                        .findFirst()
                                        .orElseThrow();
                                assertThat(draft.resolve("failed")).exists();
                                return draft;
                            }
                        },
                        Objects::nonNull);
    }

    private Pintail script(String name) {
        return new Pintail(
                        List.of(folder.resolve("pintail/bin").resolve(name).toString()), folder, pintail.environment())
                .with("SECRET", "");
    }

    private void write(String name, String content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.setPosixFilePermissions(Files.writeString(file, content), PosixFilePermissions.fromString("rwxr-xr-x"));
    }
}
