package dev.pintail.controlplane.telemetry.export;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** The standard {@code OTEL_} variables. Reading them loads nothing of OpenTelemetry. */
public final class OtlpSettings {
    private static final List<String> ENDPOINTS =
            List.of("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT");
    private static final List<String> HEADERS =
            List.of("OTEL_EXPORTER_OTLP_TRACES_HEADERS", "OTEL_EXPORTER_OTLP_HEADERS");

    private final Map<String, String> variables;

    private OtlpSettings(Map<String, String> variables) {
        this.variables = variables;
    }

    /** Absent unless the environment names a collector, and does not turn the export of traces off. */
    public static Optional<OtlpSettings> from(Map<String, String> environment) {
        Map<String, String> variables = environment.entrySet().stream()
                .filter(variable -> variable.getKey().startsWith("OTEL_")
                        && !variable.getValue().isBlank())
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        boolean wanted = ENDPOINTS.stream().anyMatch(variables::containsKey)
                && !Boolean.parseBoolean(variables.get("OTEL_SDK_DISABLED"))
                && variables.getOrDefault("OTEL_TRACES_EXPORTER", "otlp").contains("otlp");
        return wanted ? Optional.of(new OtlpSettings(variables)) : Optional.empty();
    }

    /** The variables, by the names that OpenTelemetry's SDK gives them. */
    Map<String, String> properties() {
        return variables.entrySet().stream()
                .collect(Collectors.toMap(
                        variable -> variable.getKey().toLowerCase(Locale.ROOT).replace('_', '.'), Map.Entry::getValue));
    }

    /** The library's words for a failure, which quote the settings, with any that may be secret replaced by its name. */
    String explain(Throwable failure) {
        String message = Throwables.getCausalChain(failure).stream()
                .map(Throwable::getMessage)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("the collector did not answer");
        for (String name : Iterables.concat(HEADERS, ENDPOINTS)) {
            String value = variables.get(name);
            if (value != null) {
                message = message.replace(value.strip(), "$" + name);
            }
        }
        // A complaint about one header quotes only that one, and perhaps decoded.
        return message.toLowerCase(Locale.ROOT).matches("(?s).*(header|unexpected char).*")
                ? "OTEL_EXPORTER_OTLP_HEADERS must be NAME=VALUE pairs in ASCII, with commas between them"
                : message;
    }
}
