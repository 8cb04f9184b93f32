package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.access.Caller;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.json.Json;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.MIMEHeader;
import io.vertx.ext.web.RoutingContext;
import java.io.InputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One request and its response, for code that blocks. */
final class Exchange {
    static final String JSON = "application/json";

    private final RoutingContext context;

    Exchange(RoutingContext context) {
        this.context = context;
    }

    Caller caller() {
        return Gate.caller(context);
    }

    HttpServerRequest request() {
        return context.request();
    }

    Tenant tenant() {
        return caller().tenant();
    }

    String pathParameter(String name) {
        return Objects.requireNonNull(context.pathParam(name));
    }

    /** A parameter of the query. An empty one counts as absent. */
    Optional<String> parameter(String name) {
        return context.queryParam(name).stream()
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    Optional<String> header(String name) {
        return Optional.ofNullable(context.request().getHeader(name));
    }

    /** Every value that the request has for a header. */
    List<String> headers(String name) {
        return context.request().headers().getAll(name);
    }

    /** Whether a body has been read in for {@link #jsonBody}. */
    boolean hasDocument() {
        return !context.body().isEmpty();
    }

    byte[] jsonBody() {
        String type = Objects.requireNonNullElse(context.request().getHeader(HttpHeaders.CONTENT_TYPE), "");
        if (!type.split(";", 2)[0].strip().equalsIgnoreCase(JSON)) {
            throw new Refusal(415, ErrorCode.INVALID_REQUEST, "The request needs 'Content-Type: " + JSON + "'");
        }
        return Objects.requireNonNullElseGet(context.body().buffer(), Buffer::buffer)
                .getBytes();
    }

    /** The body of a request whose route begins with {@link RequestStream#hold}. The caller closes it. */
    InputStream rawBody() {
        return RequestStream.of(context);
    }

    /** The offer that the Accept header likes best, or the first if it has no preference. */
    <T> T negotiate(List<T> offers, Function<T, String> mediaType) {
        List<MIMEHeader> accepted = context.parsedHeaders().accept();
        if (accepted.isEmpty()) {
            return offers.getFirst();
        }
        return offers.stream()
                .filter(offer -> weight(accepted, mediaType.apply(offer)) > 0)
                .max(Comparator.comparingDouble(offer -> weight(accepted, mediaType.apply(offer))))
                .orElseThrow(() -> new Refusal(
                        406,
                        ErrorCode.INVALID_REQUEST,
                        "The Accept header must allow one of "
                                + offers.stream().map(mediaType).collect(Collectors.joining(", "))));
    }

    void sendJson(Object document) {
        send(JSON, Json.write(document));
    }

    void sendEmpty(int status) {
        context.response().setStatusCode(status).end();
    }

    void sendAccepted(String location, Object document) {
        context.response().setStatusCode(202).putHeader(HttpHeaders.LOCATION, location);
        sendJson(document);
    }

    void send(String mediaType, String body) {
        context.response()
                .putHeader(HttpHeaders.CONTENT_TYPE, withCharset(mediaType))
                .end(body);
    }

    /** Hangs up, unless the response is already whole. Any thread may call it. */
    void breakOff() {
        context.response().reset();
    }

    ResponseStream stream(String mediaType) {
        // Or nginx would hold events back until it had a buffer full.
        return new ResponseStream(context.response()
                .putHeader("X-Accel-Buffering", "no")
                .putHeader(HttpHeaders.CONTENT_TYPE, withCharset(mediaType)));
    }

    /** The weight of the most specific range that covers the type. */
    private static double weight(List<MIMEHeader> accepted, String mediaType) {
        String family = mediaType.substring(0, mediaType.indexOf('/')) + "/*";
        return Stream.of(mediaType, family, "*/*")
                .flatMap(range -> accepted.stream()
                        .filter(header -> range.equalsIgnoreCase(header.value().strip())))
                .findFirst()
                .map(MIMEHeader::weight)
                .orElse(0f);
    }

    private static String withCharset(String mediaType) {
        return mediaType.startsWith("text/") ? mediaType + "; charset=utf-8" : mediaType;
    }
}
