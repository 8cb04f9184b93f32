package dev.pintail.protocol.error;

import org.jspecify.annotations.Nullable;

/** Why something failed, in words meant for the user. The message never holds a stack trace or a secret. */
public record Failure(
        ErrorCode code, String message, @Nullable Origin origin) {
    public Failure(ErrorCode code, String message) {
        this(code, message, null);
    }

    /** The first failure in the chain of causes, or an internal error if the chain holds none. */
    public static Failure of(Throwable thrown) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof PintailException known) {
                return known.failure();
            }
        }
        return new Failure(ErrorCode.INTERNAL_ERROR, thrown.toString());
    }
}
