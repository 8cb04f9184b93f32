package dev.pintail.controlplane.rest;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;

/** A failure whose HTTP status does not follow from its code. */
final class Refusal extends RuntimeException {
    private final int status;
    private final Failure failure;

    Refusal(int status, ErrorCode code, String message) {
        this(status, new Failure(code, message));
    }

    Refusal(int status, Failure failure) {
        super(failure.message());
        this.status = status;
        this.failure = failure;
    }

    static Refusal badRequest(String message) {
        return new Refusal(400, ErrorCode.INVALID_REQUEST, message);
    }

    static Refusal forbidden(String message) {
        return new Refusal(403, ErrorCode.FORBIDDEN, message);
    }

    static Refusal malformedUrl() {
        return badRequest("The URL is malformed");
    }

    int status() {
        return status;
    }

    Failure failure() {
        return failure;
    }
}
