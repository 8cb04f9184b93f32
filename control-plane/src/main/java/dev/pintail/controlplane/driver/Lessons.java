package dev.pintail.controlplane.driver;

import com.google.common.hash.Hashing;
import dev.pintail.controlplane.cluster.FinishedStage;
import dev.pintail.controlplane.store.LearnedMemory;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.stage.Input;
import dev.pintail.protocol.stage.Stage;
import java.util.List;

/** Carries the memory that a stage turned out to need from one run of a plan to the next. */
record Lessons(LearnedMemory learned) {
    /** The stage, asking for no less than it needed before. */
    Stage applyTo(Stage stage) {
        return learned.find(fingerprint(stage))
                .map(memory -> stage.withDemand(stage.demand().atLeast(memory)))
                .orElse(stage);
    }

    void learnFrom(Stage submitted, FinishedStage finished) {
        if (finished.demand().memory().exceeds(submitted.demand().memory())) {
            learned.remember(fingerprint(submitted), finished.demand().memory());
        }
    }

    /**
     * Names a stage by what it does with which columns, and by the size that it was planned for. Its SQL and its files
     * are left out, since a daily job has another date in both each day.
     */
    private static String fingerprint(Stage stage) {
        List<Object> inputs = stage.fragment().inputs().stream()
                .<Object>map(input -> switch (input) {
                    case Input.FromTable table ->
                        List.of(table.scan().schema(), table.scan().columns());
                    case Input.FromStage shuffle -> shuffle.types().toString();
                    case Input.FromJava java -> java.code().step();
                })
                .toList();
        return Hashing.sha256()
                .hashUnencodedChars(Json.write(List.of(
                        stage.description(),
                        inputs,
                        stage.fragment().schema(),
                        stage.demand().executor())))
                .toString();
    }
}
