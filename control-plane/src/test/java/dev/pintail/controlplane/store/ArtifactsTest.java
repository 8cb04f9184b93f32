package dev.pintail.controlplane.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.controlplane.home.Depot;
import dev.pintail.controlplane.home.Home;
import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.Confinement;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArtifactsTest {
    /** The example in FIPS 180. */
    private static final Artifact ABC =
            new Artifact("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");

    private static final Duration LIFETIME = Duration.ofDays(1);

    @TempDir
    private Path root;

    @TempDir
    private Path homeFolder;

    @AutoClose
    private Database database;

    private Path depot;
    private Home home;
    private Artifacts artifacts;
    private Instant now = Instant.now();

    @BeforeEach
    void open() throws IOException {
        depot = Files.createDirectories(root.resolve("tenants/sales/artifacts"));
        home = Home.open(homeFolder);
        database = Database.sqlite(home);
        artifacts = artifacts(new Storage());
    }

    @ParameterizedTest
    @CsvSource({"ab, not ba7816bf", "abcd, at most 3 B"})
    void leavesNothingOfContentThatItRefuses(String content, String message) {
        assertThatThrownBy(() -> put(content)).hasMessageContaining(message);
        assertThat(depot).isEmptyDirectory();
        assertThat(homeFolder.resolve("uploads")).isEmptyDirectory();
    }

    @Test
    void neitherAUseNorAnotherUploadChangesTheFileThatTasksRead() throws IOException {
        put("abc");
        Path file = Files.setLastModifiedTime(depot.resolve(ABC.hash()), FileTime.from(Instant.EPOCH));
        put("abc");

        assertThat(artifacts.use("sales", ABC)).isTrue();
        assertThat(file).hasContent("abc");
        assertThat(Files.getLastModifiedTime(file).toInstant()).isEqualTo(Instant.EPOCH);
    }

    @Test
    void staysForItsWholeLifetimeAfterEachUse() throws IOException {
        put("abc");
        for (Duration pause : List.of(Duration.ofSeconds(1), LIFETIME, LIFETIME)) {
            now = now.plus(pause);
            artifacts.deleteExpired(_ -> false);
            assertThat(artifacts.use("sales", ABC)).isTrue();
        }
    }

    @Test
    void soonNoticesAFileThatSomethingElseDeleted() throws IOException {
        put("abc");
        assertThat(artifacts.use("sales", ABC)).isTrue();
        Files.delete(depot.resolve(ABC.hash()));
        now = now.plus(Duration.ofMinutes(1));

        assertThat(artifacts.use("sales", ABC)).isFalse();
    }

    @Test
    void deletesWhatIsUnusedWithAbandonedUploads() throws IOException {
        put("abc");
        Path abandoned = home.newUpload();
        now = now.plus(LIFETIME.multipliedBy(2));

        artifacts.deleteExpired(_ -> false);

        assertThat(depot).isEmptyDirectory();
        assertThat(abandoned).doesNotExist();
    }

    @Test
    void remembersAnArtifactThatItCouldNotDelete() throws IOException {
        put("abc");
        now = now.plus(LIFETIME.multipliedBy(2));

        assertThatThrownBy(() -> artifacts(
                                new Storage().confinedTo(Confinement.NONE.within(List.of(), List.of(), "not now")))
                        .deleteExpired(_ -> false))
                .hasMessageContaining("not now");
        artifacts.deleteExpired(_ -> false);

        assertThat(depot).isEmptyDirectory();
    }

    private Artifacts artifacts(Storage storage) {
        return new Artifacts(
                database,
                home,
                new Depot(new Location.Local(root)),
                storage,
                new Artifacts.Limits(new DataSize(3), LIFETIME),
                () -> now);
    }

    private void put(String content) throws IOException {
        artifacts.put("sales", ABC, new ByteArrayInputStream(content.getBytes(StandardCharsets.UTF_8)));
    }
}
