package dev.pintail.controlplane.telemetry.trace;

import com.google.common.hash.Hashing;
import dev.pintail.controlplane.text.Excerpts;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.trace.Span;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A span in the making, with those below it. Its id follows from its place, so it is the same whenever it is derived. */
final class Step {
    private static final int LONGEST_TEXT = 500;

    private final String id;
    private final Span.Kind kind;
    private final String name;
    private final Instant start;
    private final @Nullable Instant end;
    private final Map<String, Object> attributes = new LinkedHashMap<>();
    private final List<Step> children = new ArrayList<>();
    private String process = Span.CONTROL_PLANE;
    private @Nullable String error;

    /** The place tells this step from all others, of any job. */
    Step(String place, Span.Kind kind, String name, Instant start, @Nullable Instant end) {
        this.id = idOf(place);
        this.kind = kind;
        this.name = shorten(name);
        this.start = start;
        this.end = end != null && end.isBefore(start) ? start : end;
    }

    static String idOf(String place) {
        // An id of all zeros is not valid.
        return HexFormat.of()
                .toHexDigits(Hashing.farmHashFingerprint64()
                                .hashUnencodedChars(place)
                                .asLong()
                        | 1);
    }

    Step in(String place) {
        process = place;
        return this;
    }

    Step with(String attribute, @Nullable String value) {
        if (value != null) {
            attributes.put(attribute, shorten(value));
        }
        return this;
    }

    Step with(String attribute, long value) {
        attributes.put(attribute, value);
        return this;
    }

    /** Being cancelled is noted, but is no error. */
    Step endedBy(@Nullable Failure failure) {
        if (failure == null) {
            return this;
        }
        return failure.code() == ErrorCode.CANCELLED
                ? with("pintail.cancelled", failure.message())
                : with("error.type", failure.code().name()).failed(failure.message());
    }

    Step failed(@Nullable String reason) {
        error = reason == null ? null : shorten(reason);
        return this;
    }

    Step add(Step child) {
        children.add(child);
        return this;
    }

    List<Step> children() {
        return children;
    }

    /** This step and all below it. */
    long size() {
        return 1 + children.stream().mapToLong(Step::size).sum();
    }

    /** Whether this step or one below it failed. */
    boolean troubled() {
        return error != null || children.stream().anyMatch(Step::troubled);
    }

    Instant start() {
        return start;
    }

    Duration time(Instant now) {
        return Duration.between(start, Objects.requireNonNullElse(end, now));
    }

    Span toSpan(@Nullable String parent) {
        return new Span(id, parent, kind, name, process, start, end, attributes, error);
    }

    /** Later lines of an error can be a program's own output, which is not ours to hand to a collector. */
    private static String shorten(String text) {
        return Excerpts.head(text.lines().findFirst().orElse(""), LONGEST_TEXT);
    }
}
