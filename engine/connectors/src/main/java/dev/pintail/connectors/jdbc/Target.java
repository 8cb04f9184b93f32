package dev.pintail.connectors.jdbc;

import dev.pintail.connectors.format.Selects;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The table that a write is for, and its staging table. The database reads the user's name for it, and quotes both.
 *
 * @param stagingSchema quoted
 */
record Target(JdbcWrite write, Link link, String name, String stagingSchema) {
    static final String STAGING_PREFIX = "_pintail_";
    static final String TAG = "attempt";

    static Target of(JdbcWrite write, Link link) throws SQLException {
        List<String> parts = link.texts("SELECT quote_ident(unnest(parse_ident(?)))", write.table());
        if (parts.size() > 2) {
            throw write.settled().invalid("dbtable", "TABLE or SCHEMA.TABLE");
        }
        List<String> schemas = parts.size() == 2
                ? parts
                : link.texts(
                        "SELECT coalesce((SELECT relnamespace::regnamespace::text FROM pg_class WHERE oid = to_regclass(?)), quote_ident(current_schema()))",
                        parts.getLast());
        if (schemas.isEmpty()) {
            throw new PintailException(
                    ErrorCode.UNKNOWN_TABLE, "There is no current schema in which to create " + write.table());
        }
        return new Target(
                write,
                link,
                schemas.getFirst() + "." + parts.getLast(),
                write.settled().text("stagingSchema").map(Link::quote).orElse(schemas.getFirst()));
    }

    String staging() {
        return stagingSchema + "." + Link.quote(STAGING_PREFIX + write.job());
    }

    boolean exists() throws SQLException {
        return id(name).isPresent();
    }

    /** Reads the catalogue itself, since the session's cache of it may be older than a lock that it has waited for. */
    Optional<String> id(String table) throws SQLException {
        return link
                .texts(
                        "SELECT pg_class.oid FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace WHERE nspname = (parse_ident(?))[1]::name AND relname = (parse_ident(?))[2]::name",
                        table,
                        table)
                .stream()
                .findFirst();
    }

    /** The write's columns as CREATE TABLE takes them, given a name for each position. */
    String declarations(IntFunction<String> names) {
        List<Field> schema = write.schema();
        return Selects.list(
                schema.size(),
                column -> names.apply(column) + " "
                        + Column.declaration(schema.get(column).type()).orElseThrow());
    }

    void create() throws SQLException {
        link.execute("CREATE TABLE " + name + " ("
                + declarations(column -> Link.quote(write.schema().get(column).name())) + ")");
    }

    /** Adds the staged rows of these attempts, and returns their number. Columns match by name, as in Spark. */
    long insert(List<String> attempts) throws SQLException {
        String ofColumns =
                " FROM pg_attribute WHERE attrelid = ?::oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum";
        String id = id(name).orElseThrow();
        List<String> present = link.texts("SELECT attname" + ofColumns, id);
        // With no length, since a cast would cut a value that is too long where an assignment refuses it.
        List<String> types = link.texts("SELECT format_type(atttypid, -1)" + ofColumns, id);
        boolean parsesText =
                "unspecified".equalsIgnoreCase(write.address().properties().get("stringtype"));
        List<String> names = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (Field column : write.schema()) {
            int position = position(present, column.name());
            String staged = KernelSql.column(values.size());
            names.add(Link.quote(present.get(position)));
            values.add(
                    parsesText && column.type() == Primitive.STRING
                            ? "CAST(" + staged + " AS " + types.get(position) + ")"
                            : staged);
        }
        String insert = "INSERT INTO %s (%s) SELECT %s FROM %s WHERE %s IN (SELECT unnest(string_to_array(?, ',')))"
                .formatted(name, String.join(", ", names), String.join(", ", values), staging(), TAG);
        return link.prepare(insert, List.of(String.join(",", attempts))).executeLargeUpdate();
    }

    private int position(List<String> present, String column) {
        return present.contains(column)
                ? present.indexOf(column)
                : IntStream.range(0, present.size())
                        .filter(position -> present.get(position).equalsIgnoreCase(column))
                        .findFirst()
                        .orElseThrow(() -> new PintailException(
                                ErrorCode.UNKNOWN_COLUMN,
                                "The table %s has no column '%s'. Its columns are %s"
                                        .formatted(name, column, String.join(", ", present))));
    }
}
