package dev.pintail.controlplane.telemetry.export;

import dev.pintail.controlplane.telemetry.trace.TraceContexts;
import dev.pintail.protocol.trace.Span;
import dev.pintail.protocol.trace.Trace;
import dev.pintail.protocol.trace.TraceStart;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import io.opentelemetry.exporter.internal.FailedExportException;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import io.opentelemetry.sdk.trace.samplers.SamplingDecision;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The collector that the settings name. OpenTelemetry's SDK supplies the exporter, the sampler and the resource. Its
 * tracer is not used, since it can neither keep a span's id nor give spans different resources.
 */
final class Collector {
    private static final AttributeKey<String> SERVICE = AttributeKey.stringKey("service.name");
    private static final AttributeKey<String> INSTANCE = AttributeKey.stringKey("service.instance.id");

    /** The exporter has a time-out of its own, which the settings can change. This only backs it up. */
    private static final Duration LONGEST_REQUEST = Duration.ofMinutes(2);

    /** The same variables may be meant for the user's own program, and name what only that program has. */
    private static final Map<String, String> FIXED = Map.of(
            "otel.traces.exporter", "otlp",
            "otel.metrics.exporter", "none",
            "otel.logs.exporter", "none",
            "otel.propagators", "none",
            "otel.java.exporter.otlp.retry.disabled", "true");

    private final SpanExporter exporter;
    private final Sampler sampler;
    private final Resource resource;

    /** Throws if the settings are wrong. Nothing connects yet. */
    Collector(OtlpSettings settings) {
        AtomicReference<SpanExporter> configuredExporter = new AtomicReference<>();
        AtomicReference<Resource> configuredResource = new AtomicReference<>();
        OpenTelemetrySdk sdk = AutoConfiguredOpenTelemetrySdk.builder()
                .disableShutdownHook()
                .addPropertiesSupplier(() -> Map.of("otel.exporter.otlp.protocol", "http/protobuf"))
                .addPropertiesSupplier(settings::properties)
                .addPropertiesCustomizer(_ -> FIXED)
                .addSpanExporterCustomizer((made, _) -> configuredExporter.updateAndGet(_ -> made))
                .addResourceCustomizer((made, _) -> configuredResource.updateAndGet(_ -> withDefaults(made)))
                .build()
                .getOpenTelemetrySdk();
        exporter = Objects.requireNonNull(configuredExporter.get());
        resource = Objects.requireNonNull(configuredResource.get());
        sampler = sdk.getSdkTracerProvider().getSampler();
    }

    /** The sampler is asked about the trace and not its spans, so a trace goes whole or not at all. */
    boolean samples(TraceStart start) {
        Context parent = Context.root().with(io.opentelemetry.api.trace.Span.wrap(TraceContexts.parentOf(start)));
        return sampler.shouldSample(parent, start.id(), "job", SpanKind.SERVER, Attributes.empty(), List.of())
                        .getDecision()
                == SamplingDecision.RECORD_AND_SAMPLE;
    }

    /** Sends the trace of a job that has ended, in one request, and waits for the answer. */
    void send(TraceStart start, Trace trace) throws IOException {
        TraceState state = TraceContexts.parentOf(start).getTraceState();
        Map<String, Resource> resources = new HashMap<>();
        List<SpanData> spans = trace.spans().stream()
                .<SpanData>map(span -> new ExportedSpan(
                        trace.id(), state, span, resources.computeIfAbsent(span.process(), this::resourceOf)))
                .toList();
        CompletableResultCode result = exporter.export(spans).join(LONGEST_REQUEST.toSeconds(), TimeUnit.SECONDS);
        if (!result.isSuccess()) {
            throw new IOException(answer(result.getFailureThrowable()), result.getFailureThrowable());
        }
    }

    private static @Nullable String answer(@Nullable Throwable failure) {
        return switch (failure) {
            case FailedExportException.HttpExportException http
            when http.getResponse() != null ->
                "the collector answered with HTTP status " + http.getResponse().statusCode();
            case FailedExportException.GrpcExportException grpc
            when grpc.getResponse() != null ->
                "the collector answered with gRPC status " + grpc.getResponse().grpcStatusValue();
            case null, default -> null;
        };
    }

    /** Executors' ids start again in each service, so an instance's id begins with its control plane's. */
    private Resource resourceOf(String process) {
        if (process.equals(Span.CONTROL_PLANE)) {
            return resource;
        }
        String role = process.equals(Span.CLIENT) ? "client" : "executor";
        return resource.toBuilder()
                .put(SERVICE, resource.getAttribute(SERVICE) + "-" + role)
                .put(INSTANCE, resource.getAttribute(INSTANCE) + "/" + process)
                .build();
    }

    private static Resource withDefaults(Resource configured) {
        Resource defaults = Resource.create(
                Attributes.of(SERVICE, "pintail", INSTANCE, UUID.randomUUID().toString()));
        String unnamed = Resource.getDefault().getAttribute(SERVICE);
        return defaults.merge(configured.toBuilder()
                .removeIf(key -> key.equals(SERVICE) && Objects.equals(configured.getAttribute(SERVICE), unnamed))
                .build());
    }
}
