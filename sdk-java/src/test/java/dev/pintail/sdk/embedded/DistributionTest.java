package dev.pintail.sdk.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.sdk.client.Environment;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DistributionTest {
    @TempDir
    private Path root;

    @Test
    void racersShareOneCopyAndAnotherBuildGetsItsOwn() throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (URLClassLoader first = artifact("one");
                URLClassLoader second = artifact("two")) {
            Set<Path> found = new HashSet<>();
            Callable<Path> unpack = () -> Distribution.unpack(first, cache());
            for (Future<Path> racer : threads.invokeAll(Collections.nCopies(8, unpack))) {
                found.add(racer.get());
            }
            Path other = Distribution.unpack(second, cache());

            assertThat(found)
                    .singleElement()
                    .satisfies(folder -> assertThat(folder.resolve("bin/pintail-service"))
                            .isExecutable()
                            .hasContent("one"));
            assertThat(other.resolve("bin/pintail-service")).hasContent("two");
            assertThat(cache().toFile().list()).hasSize(2);
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void withoutTheArtifactTheMessageNamesIt() {
        assertThatThrownBy(() -> Distribution.unpack(ClassLoader.getPlatformClassLoader(), cache()))
                .hasMessageContainingAll("dev.pintail:pintail-embedded", "PINTAIL_URL");
    }

    @Test
    void adviceOnGettingAJdkReachesTheUserWhole() throws IOException {
        try (URLClassLoader loader =
                        artifact("#!/bin/sh\necho notice; echo 'Error: No JDK.'; echo '  Get one'; exit 4");
                EmbeddedService service =
                        EmbeddedService.start(Distribution.unpack(loader, cache()), new Environment(Map.of()))) {
            assertThatThrownBy(service::address).hasMessage("The service did not start: No JDK.\n  Get one");
        }
    }

    private Path cache() {
        return root.resolve("cache");
    }

    private URLClassLoader artifact(String launcher) throws IOException {
        Path jar = Files.createTempFile(root, "embedded", ".jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("pintail/bin/pintail-service"));
            zip.write(launcher.getBytes(StandardCharsets.UTF_8));
        }
        return new URLClassLoader(new URL[] {jar.toUri().toURL()}, null);
    }
}
