package dev.pintail.sdk;

import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.ErrorCode;
import java.util.Locale;

/** What a write does if its folder holds data. The constants have Spark's names. */
public enum SaveMode {
    /** Fails, and changes nothing. This is the default. */
    ErrorIfExists(Sink.Mode.REFUSE),
    Append(Sink.Mode.APPEND),
    /** Replaces the data files, once the new ones are whole. */
    Overwrite(Sink.Mode.OVERWRITE),
    /** Succeeds, and changes nothing. */
    Ignore(Sink.Mode.IGNORE);

    private final Sink.Mode mode;

    SaveMode(Sink.Mode mode) {
        this.mode = mode;
    }

    static SaveMode named(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "error", "errorifexists", "default" -> ErrorIfExists;
            case "append" -> Append;
            case "overwrite" -> Overwrite;
            case "ignore" -> Ignore;
            default ->
                throw Origins.mistake(
                        ErrorCode.INVALID_REQUEST,
                        "'" + name + "' is not a save mode: use error, append, overwrite or ignore");
        };
    }

    Sink.Mode mode() {
        return mode;
    }
}
