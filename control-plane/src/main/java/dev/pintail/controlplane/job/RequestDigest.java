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
import java.util.List;

/** Tells whether two requests ask for the same work. */
final class RequestDigest {
    private static final ObjectWriter SORTED =
            Json.configure(new ObjectMapper()).writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);

    private RequestDigest() {}

    /** Leaves out what differs between two runs of one program: the settings, places in its source, and its caches' ids. */
    static String of(JobRequest request) {
        ObjectNode tree = Json.read(Json.write(request), ObjectNode.class);
        tree.remove("settings");
        Deque<JsonNode> parts = new ArrayDeque<>(List.of(tree.path("dag")));
        while (!parts.isEmpty()) {
            JsonNode part = parts.pop();
            if (part.path("origin").isObject()) {
                ((ObjectNode) part).remove("origin");
            }
            if (Source.KEPT.equals(part.path("format").textValue())) {
                ((ObjectNode) part).remove("path");
            }
            part.forEach(parts::push);
        }
        try {
            return Hashing.sha256().hashBytes(SORTED.writeValueAsBytes(tree)).toString();
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
