package dev.pintail.sdk.steps;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.sdk.function.Function0;
import dev.pintail.sdk.function.Function2;
import dev.pintail.sdk.runtime.Masking;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The call in the user's program that a function was given to, and so the place that is blamed if the function throws. */
public record Site(String name, @Nullable String file, int line) implements Serializable {
    private static final int FRAMES = 5;
    private static final int CAUSES = 3;
    private static final int MESSAGE_LENGTH = 2_000;
    private static final Pattern OURS = Pattern.compile("dev\\.pintail\\.(?:sdk|executor|protocol)\\.");
    private static final Pattern JDK = Pattern.compile("(?:java|jdk|sun)\\.");

    public Origin origin() {
        return new Origin(file, line, 0);
    }

    /** Calls a function, and blames this site for what it throws. A hot loop makes the call itself, so that the JIT sees it apart. */
    public <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object> R call(
            Function2<A, B, R> function, A first, B second) {
        try {
            return function.call(first, second);
        } catch (Throwable e) {
            throw blame(e);
        }
    }

    <R extends @Nullable Object> R call(Function0<R> function) {
        try {
            return function.call();
        } catch (Throwable e) {
            throw blame(e);
        }
    }

    /** The failure to report for something that the user's code threw. A lack of memory is the executor's to report. */
    PintailException blame(Throwable thrown) {
        if (thrown instanceof OutOfMemoryError error) {
            throw error;
        }
        if (thrown instanceof PintailException known) {
            return known.at(origin());
        }
        StringBuilder message = new StringBuilder(name + " failed: " + describe(thrown) + framesOf(thrown));
        Stream.iterate(thrown.getCause(), Objects::nonNull, Throwable::getCause)
                .limit(CAUSES)
                .forEach(cause -> message.append("\nCaused by ").append(describe(cause)));
        return new PintailException(ErrorCode.USER_CODE_FAILED, message.toString(), thrown).at(origin());
    }

    private static String describe(Throwable thrown) {
        // Masked first, so that the cut leaves no part of a secret.
        String text = Masking.MASK.apply(thrown.toString());
        return text.length() > MESSAGE_LENGTH ? text.substring(0, MESSAGE_LENGTH) + "..." : text;
    }

    private static String framesOf(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .filter(frame -> !OURS.matcher(frame.getClassName()).lookingAt()
                        && !JDK.matcher(frame.getClassName()).lookingAt())
                .limit(FRAMES)
                .map(frame -> "\n    at %s.%s(%s:%d)"
                        .formatted(
                                frame.getClassName(),
                                frame.getMethodName(),
                                frame.getFileName(),
                                frame.getLineNumber()))
                .collect(Collectors.joining());
    }
}
