package dev.pintail.sdk.client;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;

/** Says what went wrong with a call. The cause of each failure tells a {@link Reconnection} whether to try again. */
final class Failures {
    private static final int TOO_MANY_REQUESTS = 429;
    private static final Pattern SECONDS = Pattern.compile("[0-9]{1,9}");

    private Failures() {}

    static PintailException lost(String service, IOException cause) {
        if (cause instanceof SSLHandshakeException && cause.getCause() instanceof CertificateException refusal) {
            Throwable reason = Objects.requireNonNullElse(refusal.getCause(), refusal);
            return new PintailException(
                    ErrorCode.SERVICE_UNAVAILABLE,
                    "The certificate of the service at " + service + " is not trusted: " + reason.getMessage(),
                    cause);
        }
        boolean neverReached = cause instanceof ConnectException || cause instanceof UnknownHostException;
        String reason = cause instanceof UnknownHostException ? "unknown host" : cause.getMessage();
        return new PintailException(
                ErrorCode.SERVICE_UNAVAILABLE,
                (neverReached ? "Cannot reach" : "Lost the connection to") + " the service at " + service + ": "
                        + reason,
                cause);
    }

    /** Takes an answer that is not a success, and the service's own account of it, if it gave one. */
    static PintailException refused(String service, HttpURLConnection answer, Optional<Failure> problem)
            throws IOException {
        int status = answer.getResponseCode();
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
            // The JDK drops the body of a 401 if the request had one.
            return new PintailException(
                    ErrorCode.UNAUTHENTICATED,
                    "The service at " + service + " refused the token. "
                            + problem.map(reason -> reason.message() + ". ").orElse("")
                            + "Set PINTAIL_TOKEN to a token or key that it takes");
        }
        Failure failure = problem.orElseGet(() -> new Failure(
                ErrorCode.SERVICE_UNAVAILABLE, "The server at " + service + " answered with HTTP status " + status));
        String wait = String.valueOf(answer.getHeaderField("Retry-After"));
        if ((status == TOO_MANY_REQUESTS || status == HttpURLConnection.HTTP_UNAVAILABLE)
                && SECONDS.matcher(wait).matches()) {
            return new PintailException(
                    failure.code(),
                    failure.message(),
                    new Reconnection.TryLater(Duration.ofSeconds(Long.parseLong(wait))));
        }
        boolean fromGateway = problem.isEmpty()
                && status >= HttpURLConnection.HTTP_BAD_GATEWAY
                && status <= HttpURLConnection.HTTP_GATEWAY_TIMEOUT;
        return fromGateway
                ? new PintailException(failure.code(), failure.message(), new IOException("HTTP status " + status))
                : new PintailException(failure);
    }
}
