package dev.pintail.controlplane.telemetry.export;

import dev.pintail.protocol.trace.Span;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.sdk.common.InstrumentationScopeInfo;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.data.EventData;
import io.opentelemetry.sdk.trace.data.LinkData;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.data.StatusData;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** One of our spans, as OpenTelemetry's exporters read it. */
record ExportedSpan(String trace, TraceState state, Span span, Resource resource) implements SpanData {
    private static final InstrumentationScopeInfo SCOPE = InstrumentationScopeInfo.create("dev.pintail");

    @Override
    public String getName() {
        return span.name();
    }

    @Override
    public SpanKind getKind() {
        return switch (span.kind()) {
            case CALL, REQUEST -> SpanKind.CLIENT;
            case JOB -> SpanKind.SERVER;
            case PLANNING, QUEUE, EXECUTOR_START, STAGE, TASK, COMMIT -> SpanKind.INTERNAL;
        };
    }

    @Override
    public SpanContext getSpanContext() {
        return context(span.id());
    }

    @Override
    public SpanContext getParentSpanContext() {
        return span.parent() == null ? SpanContext.getInvalid() : context(span.parent());
    }

    @Override
    public StatusData getStatus() {
        return span.error() == null ? StatusData.unset() : StatusData.create(StatusCode.ERROR, span.error());
    }

    @Override
    public long getStartEpochNanos() {
        return Instant.EPOCH.until(span.start(), ChronoUnit.NANOS);
    }

    @Override
    public long getEndEpochNanos() {
        return Instant.EPOCH.until(Objects.requireNonNull(span.end()), ChronoUnit.NANOS);
    }

    @Override
    public boolean hasEnded() {
        return span.end() != null;
    }

    @Override
    public Attributes getAttributes() {
        AttributesBuilder attributes =
                Attributes.builder().put("pintail.kind", span.kind().name().toLowerCase(Locale.ROOT));
        span.attributes().forEach((name, value) -> {
            if (value instanceof Number number) {
                attributes.put(name, number.longValue());
            } else {
                attributes.put(name, value.toString());
            }
        });
        return attributes.build();
    }

    @Override
    public int getTotalAttributeCount() {
        return span.attributes().size() + 1;
    }

    @Override
    public List<EventData> getEvents() {
        return List.of();
    }

    @Override
    public int getTotalRecordedEvents() {
        return 0;
    }

    @Override
    public List<LinkData> getLinks() {
        return List.of();
    }

    @Override
    public int getTotalRecordedLinks() {
        return 0;
    }

    @Override
    public InstrumentationScopeInfo getInstrumentationScopeInfo() {
        return SCOPE;
    }

    @Override
    @SuppressWarnings("deprecation") // The interface still demands it.
    public io.opentelemetry.sdk.common.InstrumentationLibraryInfo getInstrumentationLibraryInfo() {
        return io.opentelemetry.sdk.common.InstrumentationLibraryInfo.create(SCOPE.getName(), null);
    }

    @Override
    public Resource getResource() {
        return resource;
    }

    private SpanContext context(String id) {
        return SpanContext.create(trace, id, TraceFlags.getSampled(), state);
    }
}
