package dev.pintail.controlplane.telemetry.trace;

import dev.pintail.protocol.trace.Call;
import dev.pintail.protocol.trace.TraceStart;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapGetter;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads W3C Trace Context. OpenTelemetry's parser is loaded only for a request that has a {@code traceparent}. */
public final class TraceContexts {
    private static final String PARENT = "traceparent";
    private static final String STATE = "tracestate";

    private TraceContexts() {}

    /**
     * Continues the trace that a request names, or begins one. What is malformed is ignored.
     *
     * @param headers gives every value that the request has for a header
     */
    public static TraceStart start(Function<String, List<String>> headers) {
        Call call = headers.apply(Call.HEADER).stream()
                .findFirst()
                .flatMap(Call::parse)
                .orElse(null);
        List<String> parents = headers.apply(PARENT);
        if (parents.size() == 1) {
            String state = String.join(",", headers.apply(STATE));
            SpanContext parent = Parser.parse(parents.getFirst(), state);
            if (parent.isValid()) {
                String validState = parent.getTraceState().isEmpty() ? null : state;
                return new TraceStart(
                        parent.getTraceId(),
                        new TraceStart.Parent(parent.getSpanId(), parent.isSampled(), validState),
                        call);
            }
        }
        return new TraceStart(newId(), null, call);
    }

    /** The span that the trace continues, or the invalid context if there is none. */
    public static SpanContext parentOf(TraceStart start) {
        TraceStart.Parent parent = start.parent();
        return parent == null
                ? SpanContext.getInvalid()
                : Parser.parse(
                        "00-" + start.id() + "-" + parent.span() + (parent.sampled() ? "-01" : "-00"),
                        Objects.requireNonNullElse(parent.state(), ""));
    }

    /** Samplers go by the id's last bytes, so all of it is random. */
    private static String newId() {
        byte[] id = new byte[16];
        ThreadLocalRandom.current().nextBytes(id);
        return HexFormat.of().formatHex(id);
    }

    private static final class Parser implements TextMapGetter<Map<String, String>> {
        static SpanContext parse(String parent, String state) {
            Context context = W3CTraceContextPropagator.getInstance()
                    .extract(Context.root(), Map.of(PARENT, parent, STATE, state), new Parser());
            return Span.fromContext(context).getSpanContext();
        }

        @Override
        public Iterable<String> keys(Map<String, String> headers) {
            return headers.keySet();
        }

        @Override
        public @Nullable String get(@Nullable Map<String, String> headers, String name) {
            return headers == null ? null : headers.get(name);
        }
    }
}
