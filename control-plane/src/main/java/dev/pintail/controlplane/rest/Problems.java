package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.access.Denied;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.Fault;
import dev.pintail.protocol.job.Problem;
import dev.pintail.protocol.json.Json;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.HttpException;
import java.util.Objects;
import org.jboss.logging.Logger;

/** Answers a request that failed, with {@code application/problem+json}. */
final class Problems {
    private static final Logger LOG = Logger.getLogger(Problems.class);

    private Problems() {}

    /** Answers for a failure that the router met. */
    static void send(RoutingContext context) {
        int status = context.statusCode();
        if (status == 413) {
            String message = "A request's body may be at most " + Api.LARGEST_BODY;
            send(context, new Refusal(status, ErrorCode.LIMIT_EXCEEDED, message));
        } else if (status >= 400 && status < 500) {
            send(context, new Refusal(status, ErrorCode.INVALID_REQUEST, "The request is malformed"));
        } else {
            send(context, Objects.requireNonNull(context.failure()));
        }
    }

    static void send(RoutingContext context, Throwable thrown) {
        HttpServerResponse response = context.response();
        if (response.closed() || thrown instanceof ResponseStream.ReaderLeft) {
            return;
        }
        Refusal refusal = switch (thrown) {
            case Refusal known -> known;
            case Denied denied -> new Refusal(401, ErrorCode.UNAUTHENTICATED, String.valueOf(denied.getMessage()));
            case HttpException http when http.getStatusCode() == 400 -> Refusal.malformedUrl();
            default -> refusal(Failure.of(thrown));
        };
        Failure failure = refusal.failure();
        if (failure.code() == ErrorCode.INTERNAL_ERROR) {
            LOG.errorf(thrown, "Cannot answer %s", context.request().path());
        }
        if (response.headWritten()) {
            // Too late for a status. Breaking off without the last chunk tells the reader that the body is not whole.
            response.reset();
            return;
        }
        Problem problem = new Problem(
                HttpResponseStatus.valueOf(refusal.status()).reasonPhrase(),
                refusal.status(),
                failure.message(),
                failure.code(),
                failure.code().fault(),
                failure.origin());
        if (problem.status() == 401) {
            response.putHeader("WWW-Authenticate", "Bearer");
        }
        if (problem.status() == 429 || (problem.status() == 503 && failure.code() == ErrorCode.SERVICE_UNAVAILABLE)) {
            response.putHeader(HttpHeaders.RETRY_AFTER, "1");
        }
        response.setStatusCode(problem.status())
                .putHeader(HttpHeaders.CONTENT_TYPE, "application/problem+json")
                .end(Json.write(problem));
    }

    private static Refusal refusal(Failure failure) {
        int status = switch (failure.code()) {
            case NOT_FOUND -> 404;
            case QUOTA_EXCEEDED -> 429;
            case SERVICE_UNAVAILABLE, STORAGE_UNAVAILABLE -> 503;
            default -> failure.code().fault() == Fault.USER ? 400 : 500;
        };
        return new Refusal(status, failure);
    }
}
