package dev.pintail.sdk.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.Problem;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.json.Protocol;
import dev.pintail.protocol.json.RequestHeaders;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Authenticated HTTP to one service, with every failure turned into a {@link PintailException}. It uses {@link
 * HttpURLConnection}, which starts no selector thread and loads no TLS for plain HTTP: short programs feel both.
 *
 * <p>A request is sent again as {@link Reconnection} sees fit, so each must be safe to repeat.
 */
final class Transport {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(2);

    /** Well within the time for which proxies let a response be silent. */
    private static final String SHORT_WAIT = "?wait=10";

    /** A request that is streamed needs no copy, but first spends a millisecond on testing its connection. */
    private static final int LARGEST_COPIED = 256 << 10;

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final Pattern TOKEN = Pattern.compile("[!-~]+");

    private final String service;
    private final String token;
    private final Optional<PinnedCertificate> certificate;
    private final Duration patience;
    private final AtomicBoolean hasAnswered;

    Transport(URI service, String token) {
        this(
                service.toString().replaceFirst("/$", ""),
                token,
                PinnedCertificate.of(service.toString(), Environment.system()),
                PATIENCE,
                new AtomicBoolean());
        if (!TOKEN.matcher(token).matches()) {
            throw new PintailException(ErrorCode.UNAUTHENTICATED, "A token must be printable ASCII with no spaces");
        }
    }

    private Transport(
            String service,
            String token,
            Optional<PinnedCertificate> certificate,
            Duration patience,
            AtomicBoolean hasAnswered) {
        this.certificate = certificate;
        this.service = service;
        this.token = token;
        this.patience = patience;
        this.hasAnswered = hasAnswered;
    }

    /** The same, but giving up on a call after this long, if that is sooner. */
    Transport within(Duration limit) {
        return new Transport(service, token, certificate, Collections.min(List.of(patience, limit)), hasAnswered);
    }

    Reconnection reconnection() {
        return new Reconnection(patience, hasAnswered::get);
    }

    String get(String path) {
        return call(() -> text(body(connect(path, ANSWER_TIMEOUT))));
    }

    /** Whether the service has the resource. An answer to HEAD cannot say why it is a 400, so the next request finds out. */
    boolean exists(String path) {
        return call(() -> {
            HttpURLConnection connection = connect(path, ANSWER_TIMEOUT);
            connection.setRequestMethod("HEAD");
            int status = connection.getResponseCode();
            if (status == HttpURLConnection.HTTP_NOT_FOUND || status == HttpURLConnection.HTTP_BAD_REQUEST) {
                return false;
            }
            body(connection).close();
            return true;
        });
    }

    String post(String path, String json) {
        return post(path, json, Map.of());
    }

    String post(String path, String json, Map<String, String> headers) {
        return send("POST", path, headers, "application/json", json.getBytes(UTF_8));
    }

    /** Posts a request that may take any time, and comes back for the answer for as long as the service says to. */
    String postAndAwait(String path, String json) {
        AtomicBoolean forgottenOnce = new AtomicBoolean();
        return call(() -> {
            HttpURLConnection connection =
                    request("POST", path + SHORT_WAIT, Map.of(), "application/json", json.getBytes(UTF_8));
            while (connection.getResponseCode() == HttpURLConnection.HTTP_ACCEPTED) {
                String place = String.valueOf(connection.getHeaderField("Location"));
                body(connection).close();
                // Only the last segment, since a proxy may rewrite the rest.
                connection =
                        connect(path + "/" + place.substring(place.lastIndexOf('/') + 1) + SHORT_WAIT, ANSWER_TIMEOUT);
                if (connection.getResponseCode() == HttpURLConnection.HTTP_NOT_FOUND
                        && !forgottenOnce.getAndSet(true)) {
                    connection.disconnect();
                    throw new IOException("a new leader does not know of the request");
                }
            }
            return text(body(connection));
        });
    }

    void put(String path, byte[] content) {
        send("PUT", path, Map.of(), "application/octet-stream", content);
    }

    void delete(String path) {
        call(() -> {
            HttpURLConnection connection = connect(path, ANSWER_TIMEOUT);
            connection.setRequestMethod("DELETE");
            return text(body(connection));
        });
    }

    /** Tries once to open a response that may take any time, so long as it is never silent for longer than this. */
    InputStream open(String path, Duration silence) {
        try {
            HttpURLConnection connection = connect(path, silence);
            return new ResponseStream(body(connection), connection.getContentLengthLong());
        } catch (IOException e) {
            throw lost(e);
        }
    }

    /** Closes a response of which no more is wanted. */
    static void discard(@Nullable Closeable response) {
        try {
            if (response != null) {
                response.close();
            }
        } catch (IOException broken) {
            // It has nothing left to lose.
        }
    }

    <T> T parse(String json, Class<T> type) {
        try {
            return Json.read(json, type);
        } catch (UncheckedIOException e) {
            throw new PintailException(
                    ErrorCode.SERVICE_UNAVAILABLE,
                    "The answer from " + service + " is not one that this version of Pintail understands",
                    e);
        }
    }

    PintailException lost(IOException cause) {
        return Failures.lost(service, cause);
    }

    private String send(String method, String path, Map<String, String> headers, String contentType, byte[] content) {
        return call(() -> text(body(request(method, path, headers, contentType, content))));
    }

    private <T> T call(Exchange<T> exchange) {
        return reconnection().persist(() -> {
            try {
                return exchange.make();
            } catch (IOException e) {
                throw lost(e);
            }
        });
    }

    private HttpURLConnection request(
            String method, String path, Map<String, String> headers, String contentType, byte[] content)
            throws IOException {
        HttpURLConnection connection = connect(path, ANSWER_TIMEOUT);
        connection.setRequestMethod(method);
        connection.setRequestProperty("Content-Type", contentType);
        headers.forEach(connection::setRequestProperty);
        connection.setDoOutput(true);
        if (content.length > LARGEST_COPIED) {
            connection.setFixedLengthStreamingMode(content.length);
        }
        try (OutputStream request = connection.getOutputStream()) {
            request.write(content);
        }
        return connection;
    }

    private HttpURLConnection connect(String path, Duration readTimeout) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(service + path).toURL().openConnection();
        certificate.ifPresent(pinned -> pinned.applyTo(connection));
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) CONNECT_TIMEOUT.toMillis());
        connection.setReadTimeout((int) readTimeout.toMillis());
        connection.setRequestProperty("Accept", "*/*");
        connection.setRequestProperty("Authorization", "Bearer " + token);
        connection.setRequestProperty(RequestHeaders.PROTOCOL, Integer.toString(Protocol.VERSION));
        return connection;
    }

    private InputStream body(HttpURLConnection connection) throws IOException {
        int status = connection.getResponseCode();
        if (status / 100 == 2) {
            hasAnswered.set(true);
            return connection.getInputStream();
        }
        InputStream error = connection.getErrorStream();
        Optional<Failure> problem =
                error != null && String.valueOf(connection.getContentType()).startsWith("application/problem+json")
                        ? Optional.of(parse(text(error), Problem.class).toFailure())
                        : Optional.empty();
        if (problem.isPresent()) {
            hasAnswered.set(true);
        }
        PintailException refusal = Failures.refused(service, connection, problem);
        connection.disconnect();
        throw refusal;
    }

    private static String text(InputStream body) throws IOException {
        try (body) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    private interface Exchange<T> {
        T make() throws IOException;
    }

    /** Lets a caller that copies a response tell a lost service from a failure of its own output. */
    private final class ResponseStream extends FilterInputStream {
        /** Negative if the length was not stated. Not every JDK notices a body that is shorter than stated. */
        private long missing;

        ResponseStream(InputStream body, long length) {
            super(body);
            missing = length;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) {
            try {
                int read = in.read(buffer, offset, length);
                if (read < 0 && missing > 0) {
                    throw new EOFException("the response was cut short");
                }
                missing -= Math.max(read, 0);
                return read;
            } catch (IOException e) {
                throw lost(e);
            }
        }
    }
}
