package dev.pintail.connectors.jdbc;

import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.RowReader;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.secret.SecretValues;
import dev.pintail.protocol.table.Jdbc;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One query of a user's table, through a cursor, in a transaction that can change nothing. */
final class Read implements RowReader {
    private static final List<String> OPTIONS = List.of("query", "numPartitions", Jdbc.PREDICATES);
    private static final int FETCH_SIZE = 4096;
    private static final Pattern ESTIMATE = Pattern.compile("rows=(\\d{1,15})");

    private final Options options;
    private final Link link;
    private final List<Field> wanted;
    private final Condition condition;
    private @Nullable ResultSet rows;
    private List<Getters.Getter> getters = List.of();

    /** What planning needs to know. The rows are the database's estimate. */
    record Description(List<Column> columns, long rows) {}

    Read(Options options, SecretValues secrets, List<Field> wanted, Condition condition) {
        this.options = options;
        this.link = new Link(Address.of(options), secrets);
        this.wanted = wanted;
        this.condition = condition;
    }

    /** Refuses what can be refused without the database. */
    static Options options(Map<String, String> given) {
        Options options = Address.options("reading JDBC", given, OPTIONS);
        var _ = Address.of(options);
        if (options.text("dbtable").isPresent() == options.text("query").isPresent()) {
            throw Address.invalid("Reading JDBC needs exactly one of the options 'dbtable' and 'query'");
        }
        return options;
    }

    /** In place of the rows, gives their {@link Description} as JSON, and closes. */
    String describe() {
        try (link) {
            begin();
            List<Column> columns = columns(query("SELECT * FROM " + relation() + " LIMIT 0", List.of()));
            Matcher estimate = ESTIMATE.matcher(
                    link.texts("EXPLAIN SELECT * FROM " + relation()).getFirst());
            return Json.write(new Description(columns, estimate.find() ? Long.parseLong(estimate.group(1)) : 0));
        } catch (SQLException e) {
            throw link.failure(e);
        }
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        try {
            if (rows == null) {
                rows = open();
            }
            if (!rows.next()) {
                return null;
            }
            @Nullable Object[] row = new Object[getters.size()];
            for (int column = 0; column < row.length; column++) {
                row[column] = getters.get(column).getOrNull(rows, column + 1);
            }
            return row;
        } catch (SQLException e) {
            throw link.failure(e);
        }
    }

    @Override
    public void cancel() {
        link.cancel();
    }

    @Override
    public void close() {
        link.close();
    }

    private ResultSet open() throws SQLException {
        begin();
        String names = wanted.stream().map(column -> Link.quote(column.name())).collect(Collectors.joining(", "));
        ResultSet result =
                query("SELECT " + names + " FROM " + relation() + " WHERE " + condition.sql(), condition.values());
        List<Column> columns = columns(result);
        if (!columns.stream().map(Column::field).toList().equals(wanted)) {
            throw new PintailException(
                    ErrorCode.INPUT_CHANGED, "The columns of " + relation().strip() + " changed while the job ran");
        }
        getters = columns.stream().map(Getters::of).toList();
        return result;
    }

    private void begin() throws SQLException {
        // The planner would otherwise expect only a tenth of a cursor's rows to be read.
        link.execute("SET TRANSACTION READ ONLY; SET LOCAL cursor_tuple_fraction = 1");
        Optional<String> first = options.text("sessionInitStatement");
        if (first.isPresent()) {
            link.execute(first.get());
        }
    }

    private ResultSet query(String sql, List<String> values) throws SQLException {
        PreparedStatement statement = link.prepare(sql, values);
        long fetchSize = options.number("fetchsize", 0);
        statement.setFetchSize(fetchSize <= 0 ? FETCH_SIZE : Math.clamp(fetchSize, 1, Integer.MAX_VALUE));
        return statement.executeQuery();
    }

    private List<Column> columns(ResultSet result) throws SQLException {
        return Column.of(
                result.getMetaData(),
                options.flag("preferTimestampNTZ") ? Primitive.TIMESTAMP_NTZ : Primitive.TIMESTAMP);
    }

    /** As in Spark, both options are the user's own SQL. It may end in a comment. */
    private String relation() {
        return options.text("dbtable")
                .map(table -> table + "\n")
                .orElseGet(() -> "(" + options.text("query").orElseThrow() + "\n) AS query");
    }
}
