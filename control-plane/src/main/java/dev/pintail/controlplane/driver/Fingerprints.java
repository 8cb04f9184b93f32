package dev.pintail.controlplane.driver;

import com.google.common.hash.Hashing;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.stage.Input;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.stage.TableInput;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Names the stages of one run by what they and their sources do with which columns, and by the size that they were
 * planned for. SQL and paths are left out, since a daily job has another date in both each day. So are stages' ids, which
 * depend on the order in which earlier stages finish.
 */
final class Fingerprints {
    private final Map<Integer, String> byStage = new HashMap<>();

    /** The stages that it reads must have been named first. */
    String of(Stage stage) {
        List<Object> inputs = stage.fragment().inputs().stream()
                .<Object>map(input -> switch (input) {
                    case Input.FromTable table ->
                        List.of(table.scan().schema(), table.scan().columns());
                    case Input.FromStage shuffle -> Objects.requireNonNull(byStage.get(shuffle.stage()));
                    case Input.FromJava java -> java.code().step();
                })
                .toList();
        String fingerprint = Hashing.sha256()
                .hashUnencodedChars(Json.write(List.of(
                        steps(stage),
                        inputs,
                        stage.fragment().schema(),
                        stage.demand().executor())))
                .toString();
        byStage.put(stage.id(), fingerprint);
        return fingerprint;
    }

    /** The description without its tables' names and its numbers. */
    private static String steps(Stage stage) {
        List<String> longestFirst = stage.outline().tables().stream()
                .map(TableInput::name)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        String steps = stage.description();
        for (String name : longestFirst) {
            steps = steps.replace("scan " + name, "scan");
        }
        return steps.replaceAll("\\d+", "");
    }
}
