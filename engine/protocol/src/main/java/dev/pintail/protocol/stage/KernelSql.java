package dev.pintail.protocol.stage;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.util.Locale;
import java.util.stream.Collectors;

/** How names, text and types are spelled in the SQL that the kernel runs. All user text passes through here. */
public final class KernelSql {
    /** The number of the running task within its stage, which the executor sets before any query that names it. */
    public static final String TASK = "getvariable('task')";

    private KernelSql() {}

    public static String input(int position) {
        return "input" + position;
    }

    public static String column(int position) {
        return "c" + position;
    }

    public static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String string(String text) {
        String quoted = "'" + text.replace("'", "''") + "'";
        // The kernel's parser stops at a NUL.
        return text.indexOf('\0') < 0 ? quoted : "(" + quoted.replace("\0", "' || chr(0) || '") + ")";
    }

    public static String cast(String sql, DataType type) {
        return "CAST(" + sql + " AS " + type(type) + ")";
    }

    /** An expression that fails the task with this code, and with the value of the SQL expression as its message. */
    public static String raise(ErrorCode code, String messageSql) {
        return "error(concat('[" + code + "] ', " + messageSql + "))";
    }

    /** As {@link #raise(ErrorCode, String)}, and the failure has this origin in a Java file: {@code [CODE@line:file] }. */
    public static String raise(ErrorCode code, String messageSql, Origin origin) {
        String file = String.valueOf(origin.file()).replace(']', '_');
        return "error(concat(" + string("[" + code + "@" + origin.line() + ":" + file + "] ") + ", " + messageSql
                + "))";
    }

    /** The kernel type that holds values of a type. */
    public static String type(DataType type) {
        if (!type.stored().equals(type)) {
            return type(type.stored());
        }
        if (type instanceof DecimalType decimal) {
            return "DECIMAL(" + decimal.precision() + "," + decimal.scale() + ")";
        }
        if (type instanceof ArrayType array) {
            return type(array.element()) + "[]";
        }
        if (type instanceof MapType map) {
            return "MAP(" + type(map.key()) + ", " + type(map.value()) + ")";
        }
        if (type instanceof StructType struct) {
            return struct.fields().stream()
                    .map(field -> identifier(field.name()) + " " + type(field.type()))
                    .collect(Collectors.joining(", ", "STRUCT(", ")"));
        }
        return switch ((Primitive) type) {
            case INT -> "INTEGER";
            case STRING -> "VARCHAR";
            case BINARY -> "BLOB";

            case TIMESTAMP -> "TIMESTAMPTZ";
            case TIMESTAMP_NTZ -> "TIMESTAMP";
            default -> type.typeName().toUpperCase(Locale.ROOT);
        };
    }
}
