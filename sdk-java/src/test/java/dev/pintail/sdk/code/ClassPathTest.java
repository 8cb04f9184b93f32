package dev.pintail.sdk.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassPathTest {
    @TempDir
    private Path root;

    @Test
    void equalFoldersGiveOneJarWheneverTheyWereWritten() throws IOException {
        Path first = folder("first", "a/A.class", "b.txt");
        Path second = folder("second", "b.txt", "a/A.class");
        Files.setLastModifiedTime(second.resolve("b.txt"), FileTime.fromMillis(0));

        List<Content> jars =
                ClassPath.of(List.of(first, second, folder("other", "b.txt"))).jars();

        assertThat(names(jars.get(0))).containsExactly("a/A.class", "b.txt");
        assertThat(jars.get(0).artifact())
                .isEqualTo(jars.get(1).artifact())
                .isNotEqualTo(jars.get(2).artifact());
    }

    @Test
    void aFolderIsReadOnce() throws IOException {
        Path folder = folder("classes", "A.class");
        List<Content> before = ClassPath.of(List.of(folder)).jars();
        Files.writeString(folder.resolve("later.txt"), "");

        assertThat(ClassPath.of(List.of(folder)).jars()).isEqualTo(before);
    }

    @Test
    void aManifestOnlyJarStandsForWhatItNames() throws IOException {
        folder("my classes", "A.class");
        Path library = jar("library.jar", Map.of("B.class", ""));
        Path booter = jar(
                "booter.jar",
                Map.of("META-INF/MANIFEST.MF", "Class-Path: my%20classes/ missing.jar library.jar booter.jar\n"));

        List<Content> jars = ClassPath.of(List.of(booter, Files.writeString(root.resolve("x.pom"), "<project/>")))
                .jars();

        assertThat(jars).map(ClassPathTest::names).containsExactly(List.of("A.class"), List.of("B.class"));
        assertThat(jars.get(1).bytes().get()).isEqualTo(Files.readAllBytes(library));
    }

    @Test
    void pintailsOwnFilesStayBehind() throws IOException {
        Path embedded = jar("embedded.jar", Map.of("pintail/bin/pintail-service", "", "META-INF/MANIFEST.MF", ""));
        Path fat = jar(
                "fat.jar",
                Map.of("App.class", "", "dev/pintail/sdk/code/Shipper.class", "", "dev/pintail/shaded/X.class", ""));

        assertThat(ClassPath.of(List.of(embedded, fat)).jars())
                .map(ClassPathTest::names)
                .containsExactly(List.of("App.class"));
    }

    @Test
    void theWorkingDirectoryIsNotSentWhole() {
        assertThat(ClassPath.of(List.of(Path.of("."), Path.of(".."))).jars()).isEmpty();
    }

    private Path folder(String name, String... files) throws IOException {
        for (String file : files) {
            Path path = root.resolve(name).resolve(file);
            Files.createDirectories(path.getParent());
            Files.writeString(path, file);
        }
        return root.resolve(name);
    }

    private Path jar(String name, Map<String, String> files) throws IOException {
        Map<String, byte[]> bytes = new HashMap<>();
        files.forEach((file, text) -> bytes.put(file, text.getBytes(StandardCharsets.UTF_8)));
        return Files.write(root.resolve(name), Jars.of(bytes).bytes().get());
    }

    private static List<String> names(Content jar) throws IOException {
        List<String> names = new ArrayList<>();
        try (ZipInputStream zip =
                new ZipInputStream(new ByteArrayInputStream(jar.bytes().get()))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                names.add(entry.getName());
            }
        }
        return names;
    }
}
