package dev.pintail.protocol.job;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.Fault;
import dev.pintail.protocol.error.Origin;
import org.jspecify.annotations.Nullable;

/** An error response, as {@code application/problem+json} (RFC 9457), with the code and fault as extensions. */
public record Problem(
        String title,
        int status,
        String detail,
        ErrorCode code,
        Fault fault,
        @Nullable Origin origin) {
    public Failure toFailure() {
        return new Failure(code, detail, origin);
    }
}
