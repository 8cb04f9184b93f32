package dev.pintail.e2e.golden;

import java.util.regex.Pattern;

/**
 * A statement of a golden file, with what Spark made of it.
 *
 * @param position counted from 1, in the file of results
 * @param schema as in {@code struct<a:int,b:string>}
 * @param output a line for each row, or the exception's class and then its message
 */
record GoldenQuery(String file, int position, String sql, String schema, String output) {
    private static final String NO_COLUMNS = "struct<>";
    private static final Pattern EXCEPTION = Pattern.compile("(org|java|scala)\\.[\\w.$]+(Exception|Error)\\b");

    /** What Spark's statement came to. */
    enum Kind {
        ROWS,
        COMMAND,
        FAILURE
    }

    /** Spark echoes a setting as a row, which is no answer to a question. */
    Kind kind() {
        if (schema.equals(NO_COLUMNS)) {
            return EXCEPTION.matcher(output).lookingAt() ? Kind.FAILURE : Kind.COMMAND;
        }
        return Effect.of(sql) instanceof Effect.Setting ? Kind.COMMAND : Kind.ROWS;
    }

    String place() {
        return file + "#" + position;
    }
}
