package dev.pintail.controlplane.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Input;
import dev.pintail.protocol.stage.Outline;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.stage.TableInput;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.type.DataSize;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FingerprintsTest {
    @Test
    void aPlanIsTheSameOnOtherFilesAndWithOtherIds() {
        assertThat(plan(1, "s3://logs/monday", "top 10")).isEqualTo(plan(4, "s3://logs/tuesday", "top 20"));
    }

    @Test
    void anotherStepChangesItsStageAndThoseThatReadIt() {
        assertThat(plan(1, "logs", "aggregate")).doesNotContainAnyElementsOf(plan(1, "logs", "window"));
    }

    private static List<String> plan(int first, String path, String step) {
        Fingerprints fingerprints = new Fingerprints();
        Stage scan = new Stage(
                first,
                "scan " + path + ", " + step + " -> one partition",
                fragment(new Input.FromTable(new Scan("parquet", Map.of(), List.of(), List.of()))),
                List.of(),
                Demand.LEAST,
                false,
                new Outline(List.of(), List.of(new TableInput(path, 1, DataSize.ZERO, DataSize.ZERO)), List.of()));
        Stage sort = new Stage(
                first + 1,
                "all of stage " + first + ", sort -> result",
                fragment(new Input.FromStage(first, List.of())),
                List.of(),
                Demand.LEAST);
        return List.of(fingerprints.of(scan), fingerprints.of(sort));
    }

    private static Fragment fragment(Input input) {
        return new Fragment("SELECT 1", List.of(input), List.of(), new Output.Discarded(), false);
    }
}
