package dev.pintail.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Exits;
import dev.pintail.e2e.support.Testbed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** One small disk, which is first a destination, then executors' scratch, and then the service's home. */
@EndToEnd
@Tag("slow")
class FullDiskTest {
    private static final String FEW = "SELECT id FROM range(3)";
    private static final String MANY = "SELECT md5(CAST(id AS STRING)) AS id FROM range(1000000)";

    private final Testbed testbed;
    private final Path disk;

    FullDiskTest(Testbed testbed) {
        this.testbed = testbed;
        this.disk = testbed.folder();
    }

    @BeforeEach
    void mount() throws InterruptedException {
        assumeTrue(
                succeeds("mount", "-t", "tmpfs", "-o", "size=16m,mode=700", "tmpfs", disk.toString()),
                "This user may not mount a tmpfs");
    }

    @AfterEach
    void unmount() throws InterruptedException {
        var _ = succeeds("umount", "--lazy", disk.toString());
    }

    @Test
    void aFullDestinationKeepsItsOldRows() {
        Pintail pintail = testbed.command();
        Path out = disk.resolve("out");
        pintail.run("sql", overwrite(out, FEW)).output();

        Exits.assertFailed(pintail.run("sql", overwrite(out, MANY)), Exits.RESOURCES, "disk is full", out.toString());

        assertThat(out.toFile().list()).hasSize(2).contains("_SUCCESS");
        assertThat(count(pintail, out)).isEqualTo("3");
    }

    @Test
    void aServiceWhoseHomeFillsUpSaysSoAndGoesOnWhenThereIsRoom() throws IOException {
        Path out = testbed.folder().resolve("out");
        try (Server server = Server.start(testbed.embedded().with("PINTAIL_HOME", disk.toString()))) {
            Pintail pintail = server.command(testbed.folder());
            pintail.run("sql", overwrite(out, FEW)).output();

            Exits.assertFailed(
                    pintail.run("sql", overwrite(out, MANY)), Exits.RESOURCES, "disk is full", disk + "/scratch");
            Exits.assertFailed(pintail.run("sql", MANY), Exits.RESOURCES, "disk is full", disk.toString());
            Path filler = fill();
            Exits.assertFailed(
                    pintail.run("sql", overwrite(out, "SELECT 1")), Exits.RESOURCES, "is full", "PINTAIL_HOME");
            Files.delete(filler);

            assertThat(count(pintail, out)).isEqualTo("3");
            assertThat(pintail.run("jobs", "list").output()).contains("INSERT OVERWRITE");
        }
    }

    private Path fill() throws IOException {
        Path filler = disk.resolve("filler");
        return Files.write(
                filler, new byte[Math.toIntExact(Files.getFileStore(disk).getUsableSpace())]);
    }

    private static String overwrite(Path folder, String query) {
        return "INSERT OVERWRITE DIRECTORY '" + folder + "' USING json " + query;
    }

    private static String count(Pintail pintail, Path table) {
        return pintail.run("sql", "--format", "csv", "--table", "t=" + table, "SELECT count(*) FROM t")
                .lines()
                .getLast();
    }

    private static boolean succeeds(String... command) throws InterruptedException {
        try {
            return new ProcessBuilder(command)
                            .redirectError(ProcessBuilder.Redirect.DISCARD)
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException noSuchProgram) {
            return false;
        }
    }
}
