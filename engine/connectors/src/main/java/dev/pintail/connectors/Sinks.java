package dev.pintail.connectors;

import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.SinkFormat;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.type.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Writes data files as Spark would. A task runs {@link #copy} to a local file and, if it {@link #keeps} that file,
 * uploads it to the output's folder under its {@link #partName}.
 */
public final class Sinks {
    private Sinks() {}

    /** Refuses an unknown format or option, duplicate column names, and types that the format cannot hold. */
    public static void check(String format, Map<String, String> options, List<Field> schema) {
        SinkFormat sink = Formats.sink(format, options);
        Schemas.badName(schema).ifPresent(problem -> {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY,
                    "Cannot write " + problem + ". Give each column a name of its own with AS");
        });
        for (Field column : schema) {
            if (!sink.holds(column.type())) {
                throw new PintailException(
                        ErrorCode.UNSUPPORTED,
                        "The column '%s' is of type %s, which cannot be written as %s. Cast it to another type"
                                .formatted(column.name(), column.type().typeName(), format));
            }
        }
    }

    /** The kernel statement that writes a fragment's query to a local file. Its update count is the number of rows. */
    public static String copy(String query, List<Field> schema, Output.DataFiles output, Path file) {
        SinkFormat sink = Formats.sink(output.format(), output.options());
        return "COPY (%s) TO %s (%s, USE_TMP_FILE false)"
                .formatted(sink.select(query, schema), KernelSql.string(file.toString()), sink.copyOptions());
    }

    /** The name of an attempt's file. Names sort in task order. */
    public static String partName(AttemptId attempt, Output.DataFiles output) {
        String extension = Formats.sink(output.format(), output.options()).extension();
        return String.format(
                Locale.ROOT, "part-%05d-%s-a%d%s", attempt.task(), attempt.job(), attempt.attempt(), extension);
    }

    /** Whether a file is part of the output. Only the first task keeps an empty one, which carries the schema. */
    public static boolean keeps(AttemptId attempt, long rows) {
        return rows > 0 || attempt.task() == 0;
    }
}
