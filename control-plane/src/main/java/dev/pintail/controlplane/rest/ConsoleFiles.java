package dev.pintail.controlplane.rest;

import com.google.common.hash.Hashing;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Serves the console's own files to anyone, and passes other requests on. The files hold no data: the page gets that
 * from the API. Each is read from the class path when it is first asked for, so they add nothing to the start.
 */
final class ConsoleFiles implements Handler<RoutingContext> {
    private static final String FOLDER = "/console/";
    private static final Pattern FILE = Pattern.compile(FOLDER + "(?:[\\w-]+/){0,4}[\\w-][\\w.-]*\\.(html|js|css|svg)");
    private static final Map<String, String> MEDIA_TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml");

    /** The graph layout is WebAssembly. No script or style may be inline, and nothing may come from another origin. */
    private static final String POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
            + "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private final Map<String, Content> loaded = new ConcurrentHashMap<>();

    @Override
    public void handle(RoutingContext context) {
        String path;
        try {
            path = context.normalizedPath();
        } catch (IllegalArgumentException malformed) {
            // It names no file, and the routes that follow refuse it.
            context.next();
            return;
        }
        Matcher file = FILE.matcher(path.equals(FOLDER) ? FOLDER + "index.html" : path);
        if (!context.request().method().equals(HttpMethod.GET)) {
            context.next();
        } else if (path.equals("/") || path.equals("/console")) {
            // Relative, like every address in the console, so that a proxy may serve it under a prefix.
            context.redirect("console/");
        } else if (file.matches()) {
            context.vertx()
                    .executeBlocking(() -> loaded.computeIfAbsent(file.group(), ConsoleFiles::load), false)
                    .onSuccess(
                            content -> send(context, content, Objects.requireNonNull(MEDIA_TYPES.get(file.group(1)))))
                    .onFailure(thrown -> Problems.send(context, thrown));
        } else {
            context.next();
        }
    }

    private static void send(RoutingContext context, Content content, String mediaType) {
        HttpServerResponse response = context.response()
                .putHeader(HttpHeaders.CONTENT_TYPE, mediaType)
                .putHeader(HttpHeaders.CACHE_CONTROL, "no-cache")
                .putHeader(HttpHeaders.ETAG, content.tag())
                .putHeader("Content-Security-Policy", POLICY)
                .putHeader("Cross-Origin-Opener-Policy", "same-origin")
                .putHeader("Cross-Origin-Resource-Policy", "same-origin")
                .putHeader("X-Content-Type-Options", "nosniff");
        if (context.isFresh()) {
            response.setStatusCode(304).end();
        } else {
            response.end(content.bytes());
        }
    }

    private static Content load(String path) {
        try (InputStream resource = ConsoleFiles.class.getResourceAsStream(path)) {
            if (resource == null) {
                throw new PintailException(ErrorCode.NOT_FOUND, "The console has no file " + path);
            }
            byte[] bytes = resource.readAllBytes();
            return new Content(Buffer.buffer(bytes), "\"" + Hashing.sha256().hashBytes(bytes) + "\"");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private record Content(Buffer bytes, String tag) {}
}
