package dev.pintail.controlplane.job;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.table.Source;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells whether two requests ask for the same work. */
final class RequestDigest {
    private static final ObjectWriter SORTED =
            Json.configure(new ObjectMapper()).writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);

    /** The fields of a DAG's records that hold a node's id. */
    private static final List<String> NODE_IDS = List.of("id", "input", "left", "right", "node", "original", "rows");

    private RequestDigest() {}

    /**
     * Leaves out what differs between two runs of one program: the settings, places in its source, the ids of its
     * caches' jobs, and how it numbered its nodes.
     */
    static String of(JobRequest request) {
        ObjectNode tree = Json.read(Json.write(request), ObjectNode.class);
        tree.remove("settings");
        Map<Integer, Integer> positions = new HashMap<>();
        tree.path("dag")
                .path("nodes")
                .forEach(node -> positions.put(node.path("id").intValue(), positions.size()));
        Deque<JsonNode> parts = new ArrayDeque<>(List.of(tree.path("dag")));
        while (!parts.isEmpty()) {
            JsonNode part = parts.pop();
            if (part instanceof ObjectNode record) {
                normalise(record, positions);
            }
            part.forEach(parts::push);
        }
        try {
            return Hashing.sha256().hashBytes(SORTED.writeValueAsBytes(tree)).toString();
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void normalise(ObjectNode record, Map<Integer, Integer> positions) {
        if (record.path("origin").isObject()) {
            record.remove("origin");
        }
        if (Source.KEPT.equals(record.path("format").textValue())) {
            record.remove("path");
        }
        NODE_IDS.forEach(field -> renumber(record, field, positions));
        if (record.get("views") instanceof ObjectNode views) {
            views.propertyStream().map(Map.Entry::getKey).toList().forEach(view -> renumber(views, view, positions));
        }
    }

    /** The result is text, so it is not renumbered twice. */
    private static void renumber(ObjectNode record, String field, Map<Integer, Integer> positions) {
        if (record.path(field).isInt()) {
            record.put(field, "node " + positions.get(record.path(field).intValue()));
        }
    }
}
