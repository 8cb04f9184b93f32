package dev.pintail.protocol.job;

import dev.pintail.protocol.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a request would come to, found without running it.
 *
 * @param schema the columns of its first sink, or none for a definition
 * @param defined the outcome of a definition, if that is other than to keep its text
 */
public record Analysis(Kind kind, List<Field> schema, Outcome.@Nullable Defined defined) {
    public Analysis(Kind kind, List<Field> schema) {
        this(kind, schema, null);
    }

    /** Only a query is lazy: a client runs the others at once. */
    public enum Kind {
        QUERY,
        /** A write, or any other statement that has its effect only when it is run as a job. */
        WRITE,
        EXPLAIN,
        DEFINITION
    }
}
