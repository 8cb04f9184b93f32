package dev.pintail.connectors;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.type.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Writes data files as Spark would. A task runs {@link #copy} to a local file and, if it {@link #keeps} that file,
 * uploads it to the output's folder under its {@link #partName}.
 */
public final class Sinks {
    private Sinks() {}

    /** Refuses an unknown format or option, duplicate column names, and types that the format cannot hold. */
    public static void check(String format, Map<String, String> options, List<Field> schema) {}

    /** The kernel statement that writes a fragment's query to a local file. Its update count is the number of rows. */
    public static String copy(String query, List<Field> schema, Output.DataFiles output, Path file) {
        throw new PintailException(ErrorCode.UNSUPPORTED, "Unknown format");
    }

    /** The name of an attempt's file. Names sort in task order. */
    public static String partName(AttemptId attempt, Output.DataFiles output) {
        throw new PintailException(ErrorCode.UNSUPPORTED, "Unknown format");
    }

    /** Whether a file is part of the output. Only the first task keeps an empty one, which carries the schema. */
    public static boolean keeps(AttemptId attempt, long rows) {
        return rows > 0 || attempt.task() == 0;
    }
}
