package dev.pintail.e2e.telemetry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pintail.e2e.support.Project;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The queries of the Grafana dashboards that we ship. */
final class Dashboards {
    static final Path FOLDER = Project.ROOT.resolve("k8s/observability");

    private Dashboards() {}

    record PanelQuery(String panel, String text) {}

    /** Every query that a panel sends to the data source with this uid. */
    static List<PanelQuery> queries(String source) throws IOException {
        List<PanelQuery> queries = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(FOLDER.resolve("dashboards"), "*.json")) {
            for (Path file : files) {
                for (JsonNode panel : new ObjectMapper().readTree(file.toFile()).required("panels")) {
                    for (JsonNode target : panel.required("targets")) {
                        if (target.requiredAt("/datasource/uid").asText().equals(source)) {
                            JsonNode text = target.required(source.equals("tempo") ? "query" : "expr");
                            queries.add(new PanelQuery(panel.required("title").asText(), text.asText()));
                        }
                    }
                }
            }
        }
        return queries;
    }
}
