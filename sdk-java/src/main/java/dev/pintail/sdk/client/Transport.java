package dev.pintail.sdk.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.Problem;
import dev.pintail.protocol.json.Json;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Authenticated HTTP to one service, with every failure turned into a {@link PintailException}. It uses {@link
 * HttpURLConnection}, which starts no selector thread and loads no TLS for plain HTTP: short programs feel both.
 */
final class Transport {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(2);
    private static final Pattern TOKEN = Pattern.compile("[!-~]+");

    private final String service;
    private final String token;

    Transport(URI service, String token) {
        if (!TOKEN.matcher(token).matches()) {
            throw new PintailException(ErrorCode.UNAUTHENTICATED, "A token must be printable ASCII with no spaces");
        }
        this.service = service.toString().replaceFirst("/$", "");
        this.token = token;
    }

    String get(String path) {
        try {
            return text(body(connect(path, ANSWER_TIMEOUT)));
        } catch (IOException e) {
            throw lost(e);
        }
    }

    /** Whether the service has the resource. */
    boolean exists(String path) {
        try {
            HttpURLConnection connection = connect(path, ANSWER_TIMEOUT);
            connection.setRequestMethod("HEAD");
            if (connection.getResponseCode() == HttpURLConnection.HTTP_NOT_FOUND) {
                return false;
            }
            body(connection).close();
            return true;
        } catch (IOException e) {
            throw lost(e);
        }
    }

    String post(String path, String json) {
        return post(path, json, Map.of());
    }

    String post(String path, String json, Map<String, String> headers) {
        return send("POST", path, headers, "application/json", json.getBytes(UTF_8));
    }

    void put(String path, byte[] content) {
        send("PUT", path, Map.of(), "application/octet-stream", content);
    }

    void delete(String path) {
        try {
            HttpURLConnection connection = connect(path, ANSWER_TIMEOUT);
            connection.setRequestMethod("DELETE");
            body(connection).close();
        } catch (IOException e) {
            throw lost(e);
        }
    }

    /** Opens a response that may take any time to arrive. */
    InputStream open(String path) {
        try {
            return new ResponseStream(body(connect(path, Duration.ZERO)));
        } catch (IOException e) {
            throw lost(e);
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
        boolean neverReached = cause instanceof ConnectException || cause instanceof UnknownHostException;
        String reason = cause instanceof UnknownHostException ? "unknown host" : cause.getMessage();
        return new PintailException(
                ErrorCode.SERVICE_UNAVAILABLE,
                (neverReached ? "Cannot reach" : "Lost the connection to") + " the service at " + service + ": "
                        + reason,
                cause);
    }

    private String send(String method, String path, Map<String, String> headers, String contentType, byte[] content) {
        try {
            HttpURLConnection connection = connect(path, ANSWER_TIMEOUT);
            connection.setRequestMethod(method);
            connection.setRequestProperty("Content-Type", contentType);
            headers.forEach(connection::setRequestProperty);
            connection.setDoOutput(true);
            // A buffered POST is silently sent again when its connection breaks, which could run a job twice.
            connection.setFixedLengthStreamingMode(content.length);
            try (OutputStream request = connection.getOutputStream()) {
                request.write(content);
            }
            return text(body(connection));
        } catch (IOException e) {
            throw lost(e);
        }
    }

    private HttpURLConnection connect(String path, Duration readTimeout) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(service + path).toURL().openConnection();
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) CONNECT_TIMEOUT.toMillis());
        connection.setReadTimeout((int) readTimeout.toMillis());
        connection.setRequestProperty("Accept", "*/*");
        connection.setRequestProperty("Authorization", "Bearer " + token);
        return connection;
    }

    private InputStream body(HttpURLConnection connection) throws IOException {
        int status = connection.getResponseCode();
        if (status / 100 == 2) {
            return connection.getInputStream();
        }
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
            throw new PintailException(
                    ErrorCode.UNAUTHENTICATED,
                    "The service at " + service + " refused the token. Set PINTAIL_TOKEN to that service's token");
        }
        InputStream error = connection.getErrorStream();
        if (error != null && String.valueOf(connection.getContentType()).startsWith("application/problem+json")) {
            throw new PintailException(parse(text(error), Problem.class).toFailure());
        }
        connection.disconnect();
        throw new PintailException(
                ErrorCode.SERVICE_UNAVAILABLE, "The server at " + service + " answered with HTTP status " + status);
    }

    private static String text(InputStream body) throws IOException {
        try (body) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    /** Lets a caller that copies a response tell a lost service from a failure of its own output. */
    private final class ResponseStream extends FilterInputStream {
        ResponseStream(InputStream body) {
            super(body);
        }

        @Override
        public int read() {
            try {
                return in.read();
            } catch (IOException e) {
                throw lost(e);
            }
        }

        @Override
        public int read(byte[] buffer, int offset, int length) {
            try {
                return in.read(buffer, offset, length);
            } catch (IOException e) {
                throw lost(e);
            }
        }
    }
}
