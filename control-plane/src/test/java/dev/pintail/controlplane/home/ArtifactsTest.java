package dev.pintail.controlplane.home;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.type.DataSize;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.InstantSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArtifactsTest {
    /** The example in FIPS 180. */
    private static final Artifact ABC =
            new Artifact("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");

    private Home home;
    private Artifacts artifacts;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        home = Home.open(folder);
        artifacts = new Artifacts(home, new DataSize(3), InstantSource.system());
    }

    @ParameterizedTest
    @CsvSource({"ab, not ba7816bf", "abcd, at most 3 B"})
    void leavesNothingOfContentThatItRefuses(String content, String message) {
        assertThatThrownBy(() -> put(content)).hasMessageContaining(message);
        assertThat(home.artifacts()).isEmptyDirectory();
    }

    @Test
    void neitherAUseNorAnotherUploadChangesTheFileThatTasksRead() throws IOException {
        put("abc");
        Files.setLastModifiedTime(artifacts.file(ABC), FileTime.from(Instant.EPOCH));
        put("abc");

        assertThat(artifacts.use(ABC)).isTrue();
        assertThat(artifacts.file(ABC)).hasContent("abc");
        assertThat(Files.getLastModifiedTime(artifacts.file(ABC)).toInstant()).isEqualTo(Instant.EPOCH);
    }

    @Test
    void deletesWhatIsUnusedWithAbandonedUploads() throws IOException {
        put("abc");
        Files.createFile(home.artifacts().resolve("1.draft"));
        artifacts.deleteUnusedSince(Instant.MAX, _ -> false);

        assertThat(home.artifacts()).isEmptyDirectory();
    }

    private void put(String content) throws IOException {
        artifacts.put(ABC, new ByteArrayInputStream(content.getBytes(StandardCharsets.UTF_8)));
    }
}
