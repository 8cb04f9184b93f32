package dev.pintail.controlplane.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.vertx.ext.web.Router;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class OpenApiTest {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    @AutoClose
    private static TestService service;

    private static ObjectNode document;

    @BeforeAll
    static void start(@TempDir Path home) throws Exception {
        service = new TestService(home);
        document = MAPPER.readValue(service.get("/v1/openapi.json").body(), ObjectNode.class);
    }

    /** Each as {@code get /v1/jobs/{id}}. */
    static Set<String> routes(Router router) {
        return router.getRoutes().stream()
                .filter(route -> route.methods() != null)
                .flatMap(route -> route.methods().stream()
                        .map(method -> method.name().toLowerCase(Locale.ROOT) + " "
                                + route.getPath().replaceAll(":(\\w+)", "{$1}")))
                .collect(Collectors.toSet());
    }

    @Test
    void namesExactlyTheRoutesThatAreServed() {
        assertThat(document.get("paths")
                        .propertyStream()
                        .flatMap(path ->
                                path.getValue().propertyStream().map(method -> method.getKey() + " " + path.getKey())))
                .containsExactlyInAnyOrderElementsOf(routes(service.router));
    }

    @Test
    void everyReferenceLeadsSomewhere() {
        assertThat(document.findValuesAsText("$ref"))
                .contains("#/components/schemas/ExpressionInSubquery")
                .allMatch(reference -> document.at(reference.substring(1)).isObject());
    }

    @Test
    void describesWhatTheServiceAnswers() throws Exception {
        service.await(service.submit("rows 1"));
        service.await(service.submit("define"));
        String failed = service.submit("fail");
        service.await(failed);
        service.start("wait");

        assertThat(violations(
                        "Analysis",
                        service.post("/v1/analyses", "{\"sql\": \"a\"}").body()))
                .isEmpty();
        assertThat(violations("JobPage", service.get("/v1/jobs").body())).isEmpty();
        assertThat(violations("Problem", service.get(failed + "/result").body()))
                .isEmpty();
    }

    @Test
    void agreesWithTheServiceOnTheDagInTheManual() throws Exception {
        Matcher example = Pattern.compile("(?s)```json\n(\\{\\s*\"dag\".*?)```")
                .matcher(Files.readString(Path.of("../docs/rest.md")));
        assertThat(example.find()).isTrue();
        String request = example.group(1);
        assertThat(violations("JobRequest", request)).isEmpty();
        assertThat(service.post("/v1/jobs", request).statusCode()).isEqualTo(202);

        for (String broken : List.of(
                request.replace("\"filter\"", "\"sieve\""),
                request.replace("\"condition\"", "\"where\""),
                request.replace("\"version\": 1,", ""))) {
            assertThat(violations("JobRequest", broken)).isNotEmpty();
            assertThat(service.post("/v1/jobs", broken).statusCode()).isEqualTo(400);
        }
    }

    private static List<?> violations(String schemaName, String json) throws IOException {
        ObjectNode schema = MAPPER.createObjectNode().put("$ref", "#/components/schemas/" + schemaName);
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(schema.<ObjectNode>set("components", document.get("components")))
                .validate(MAPPER.readTree(json));
    }
}
