package dev.pintail.e2e.telemetry;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.pintail.e2e.product.OtlpReceiver;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A span that a collector got, read by OpenTelemetry's own protobuf classes. */
record ReceivedSpan(Span span, Map<String, String> attributes, Map<String, String> resource) {
    static List<ReceivedSpan> all(OtlpReceiver receiver) {
        return receiver.requests().stream()
                .flatMap(request -> parse(request).getResourceSpansList().stream())
                .flatMap(ReceivedSpan::spans)
                .toList();
    }

    static List<ReceivedSpan> of(OtlpReceiver receiver, String trace) {
        return all(receiver).stream()
                .filter(received -> hex(received.span().getTraceId()).equals(trace))
                .toList();
    }

    static ExportTraceServiceRequest parse(OtlpReceiver.Request request) {
        try {
            return ExportTraceServiceRequest.parseFrom(request.body().duplicate());
        } catch (InvalidProtocolBufferException e) {
            throw new UncheckedIOException(e);
        }
    }

    String id() {
        return hex(span.getSpanId());
    }

    /** Empty if it has none. */
    String parent() {
        return hex(span.getParentSpanId());
    }

    String name() {
        return span.getName();
    }

    String kind() {
        return attributes.get("pintail.kind");
    }

    String service() {
        return resource.get("service.name");
    }

    private static Stream<ReceivedSpan> spans(ResourceSpans group) {
        Map<String, String> resource = asMap(group.getResource().getAttributesList());
        return group.getScopeSpansList().stream()
                .flatMap(scope -> scope.getSpansList().stream())
                .map(span -> new ReceivedSpan(span, asMap(span.getAttributesList()), resource));
    }

    private static Map<String, String> asMap(List<KeyValue> pairs) {
        return pairs.stream().collect(Collectors.toMap(KeyValue::getKey, pair -> text(pair.getValue())));
    }

    private static String text(AnyValue value) {
        return value.hasIntValue() ? Long.toString(value.getIntValue()) : value.getStringValue();
    }

    private static String hex(ByteString bytes) {
        return HexFormat.of().formatHex(bytes.toByteArray());
    }
}
