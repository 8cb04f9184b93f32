package dev.pintail.sdk;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.error.PintailException;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Ties mistakes to the line of the user's code that made them. */
final class Origins {
    private static final Pattern NOT_THE_USERS = Pattern.compile("(?:dev\\.pintail\\.sdk|java|jdk|sun)\\.");

    private Origins() {}

    /** The first frame of the stack that is neither the SDK's nor the JDK's. */
    static Origin caller() {
        return StackWalker.getInstance()
                .walk(frames -> frames.filter(frame ->
                                !NOT_THE_USERS.matcher(frame.getClassName()).lookingAt())
                        .findFirst())
                .map(frame -> new Origin(
                        Objects.requireNonNullElse(frame.getFileName(), frame.getClassName()),
                        Math.max(0, frame.getLineNumber()),
                        0))
                .orElseGet(() -> new Origin("unknown source", 0, 0));
    }

    /** A mistake in the call that is being made. */
    static PintailException mistake(ErrorCode code, String message) {
        return located(new Failure(code, message), caller());
    }

    /** Does part of the call that is being made, and places its failure there. */
    static <T> T atCaller(Supplier<T> work) {
        try {
            return work.get();
        } catch (PintailException e) {
            throw located(e.failure(), caller());
        }
    }

    /** An exception whose message starts with the failure's file and line, or else with those of the call. */
    static PintailException located(Failure failure, Origin call) {
        Origin own = failure.origin();
        Origin origin = own == null || own.file() == null ? call : own;
        String inSql = own != null && own.file() == null ? " (" + own + " of the SQL)" : "";
        return new PintailException(new Failure(failure.code(), origin + ": " + failure.message() + inSql, origin));
    }
}
