package dev.pintail.protocol.error;

import org.jspecify.annotations.Nullable;

/** Carries a {@link Failure} up the stack. */
public final class PintailException extends RuntimeException {
    private final Failure failure;

    public PintailException(ErrorCode code, String message) {
        this(new Failure(code, message), null);
    }

    public PintailException(ErrorCode code, String message, Throwable cause) {
        this(new Failure(code, message), cause);
    }

    public PintailException(Failure failure) {
        this(failure, null);
    }

    private PintailException(Failure failure, @Nullable Throwable cause) {
        super(failure.message(), cause);
        this.failure = failure;
    }

    public Failure failure() {
        return failure;
    }

    /** Places this failure at the origin, unless it has a more exact one already. */
    public PintailException at(@Nullable Origin origin) {
        return failure.origin() != null || origin == null
                ? this
                : new PintailException(new Failure(failure.code(), failure.message(), origin), this);
    }
}
