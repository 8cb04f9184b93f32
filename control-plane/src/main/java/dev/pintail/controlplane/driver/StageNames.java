package dev.pintail.controlplane.driver;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.google.common.hash.Hashing;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Input;
import dev.pintail.protocol.stage.Stage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Names the stages of one run so that two, in different runs, have the same name only if they do the same to the same
 * versions of the same files. Ids are left out, since they depend on the order in which earlier stages finish.
 */
final class StageNames {
    /** The order of a map's entries may differ from one process to the next. */
    private static final ObjectMapper CANONICAL =
            Json.configure(new ObjectMapper()).enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);

    private final Map<Integer, Stage> stages = new ConcurrentHashMap<>();
    private final Map<Integer, String> names = new HashMap<>();
    private final Map<String, Integer> repeats = new HashMap<>();

    void add(Stage stage) {
        stages.put(stage.id(), stage);
    }

    boolean has(int stage) {
        return stages.containsKey(stage);
    }

    int tasks(int stage) {
        return stage(stage).tasks().size();
    }

    /** Worked out when it is first asked for, since a quick job never needs it. */
    synchronized String of(int id) {
        String name = names.get(id);
        if (name == null) {
            String work = hash(stage(id));
            // Two draws of random rows are the same work, and must not be taken for one.
            name = work + "-" + repeats.merge(work, 1, Integer::sum);
            names.put(id, name);
        }
        return name;
    }

    List<String> ofInputs(int id) {
        return stage(id).fragment().inputs().stream()
                .flatMap(input -> input instanceof Input.FromStage from ? Stream.of(of(from.stage())) : Stream.empty())
                .toList();
    }

    private String hash(Stage stage) {
        Fragment fragment = stage.fragment();
        List<Input> inputs = fragment.inputs().stream()
                .map(input -> input instanceof Input.FromStage from ? new Input.FromStage(0, from.types()) : input)
                .toList();
        Fragment anonymous =
                new Fragment(fragment.sql(), inputs, fragment.schema(), fragment.output(), fragment.keepsOrder());
        return Hashing.sha256()
                .hashUnencodedChars(CANONICAL
                        .valueToTree(List.of(anonymous, ofInputs(stage.id()), stage.tasks()))
                        .toString())
                .toString();
    }

    private Stage stage(int id) {
        return Objects.requireNonNull(stages.get(id));
    }
}
