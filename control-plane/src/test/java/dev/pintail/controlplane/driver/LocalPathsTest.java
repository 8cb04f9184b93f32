package dev.pintail.controlplane.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.connectors.Sinks;
import dev.pintail.connectors.Tables;
import dev.pintail.controlplane.result.ArrowFiles;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.table.Source;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import dev.pintail.storage.dataset.Commit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What jobs can do with a pod's own files: nothing, whichever way they name them. */
class LocalPathsTest {
    private final Storage storage = Storage.refusingLocalPaths("use S3");

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"t.csv", ".", "*.csv", "absent/*/x", "file://FOLDER/t.csv", "FOLDER/{t,u}.csv"})
    void aReadIsRefusedByName(String path) throws IOException {
        Files.writeString(folder.resolve("t.csv"), "1\n");
        Source source = new Source(path.replace("FOLDER", folder.toString()), "csv", ArrowFiles.NUMBERS, Map.of());

        assertThatThrownBy(() -> new Tables(storage).open(source, folder, (_, _) -> List.of()))
                .hasMessageStartingWith("Cannot read " + folder)
                .hasMessageEndingWith(": use S3");
    }

    @Test
    void aWriteIsRefusedAndLeavesNothing() {
        Sink.Write write = new Sink.Write(1, "out", "csv", Map.of(), Sink.Mode.OVERWRITE, List.of());
        Commit commit = new Commit(storage, Location.parse(write.path(), folder), "job");

        assertThatThrownBy(() -> commit.begin(Sinks.check(write, ArrowFiles.NUMBERS)))
                .hasMessage("Cannot read " + folder.resolve("out") + ": use S3");
        assertThat(folder).isEmptyDirectory();
    }
}
