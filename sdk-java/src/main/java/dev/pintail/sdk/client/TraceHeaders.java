package dev.pintail.sdk.client;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The W3C Trace Context headers that put a job in its caller's trace. The service checks their values. */
final class TraceHeaders {
    private static final String PARENT = "traceparent";
    private static final String STATE = "tracestate";
    private static final String API = "io.opentelemetry.api.trace.";

    /** Longer or stranger text would make the whole request fail, and not just its place in a trace. */
    private static final Pattern SENDABLE = Pattern.compile("[ -~]{1,512}");

    private TraceHeaders() {}

    /** Those of this thread's OpenTelemetry span, or else of the environment's variables, or else none. */
    static Map<String, String> current(Environment environment) {
        Map<String, String> headers = ofCurrentSpan().orElseGet(() -> ofVariables(environment));
        headers.values().removeIf(SENDABLE.asMatchPredicate().negate());
        return headers;
    }

    private static Map<String, String> ofVariables(Environment environment) {
        Map<String, String> headers = new HashMap<>();
        environment.variable("TRACEPARENT").ifPresent(value -> headers.put(PARENT, value.strip()));
        environment.variable("TRACESTATE").ifPresent(value -> headers.put(STATE, value.strip()));
        return headers;
    }

    /** By reflection, since the only OpenTelemetry that can know the span is the program's own, if it has one. */
    private static Optional<Map<String, String>> ofCurrentSpan() {
        try {
            Object context = call("Span", "getSpanContext", call("Span", "current", null));
            if (!(Boolean) call("SpanContext", "isValid", context)) {
                return Optional.empty();
            }
            Map<?, ?> state = (Map<?, ?>) call("TraceState", "asMap", call("SpanContext", "getTraceState", context));
            Map<String, String> headers = new HashMap<>();
            headers.put(
                    PARENT,
                    "00-" + call("SpanContext", "getTraceId", context) + "-" + call("SpanContext", "getSpanId", context)
                            + ((Boolean) call("SpanContext", "isSampled", context) ? "-01" : "-00"));
            headers.put(
                    STATE,
                    state.entrySet().stream()
                            .map(entry -> entry.getKey() + "=" + entry.getValue())
                            .collect(Collectors.joining(",")));
            return Optional.of(headers);
        } catch (ReflectiveOperationException | LinkageError absent) {
            return Optional.empty();
        }
    }

    private static Object call(String type, String method, @Nullable Object target)
            throws ReflectiveOperationException {
        ClassLoader loader = Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), TraceHeaders.class.getClassLoader());
        return Class.forName(API + type, true, loader).getMethod(method).invoke(target);
    }
}
