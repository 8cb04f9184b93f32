package dev.pintail.benchmarks.duckdb;

import dev.pintail.benchmarks.engine.Engine;
import dev.pintail.benchmarks.engine.Measurement;
import dev.pintail.benchmarks.engine.Peer;
import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.protocol.stage.KernelSql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One in-process DuckDB, with a view over the Parquet files of each table. */
public final class DuckDbEngine implements Engine {
    private final Connection connection;
    private Map<String, String> tables = Map.of();

    private DuckDbEngine(Connection connection) {
        this.connection = connection;
    }

    /** Serves as a {@link Peer}. Each argument is a setting, as {@code name=value}. */
    public static void main(String[] settings) throws SQLException {
        try (DuckDbEngine engine = new DuckDbEngine(DriverManager.getConnection("jdbc:duckdb:"))) {
            for (String setting : settings) {
                String[] parts = setting.split("=", 2);
                engine.execute("SET " + parts[0] + " = " + KernelSql.string(parts[1]));
            }
            Peer.serve(engine);
        }
    }

    /** Runs a statement in an instance of its own. */
    public static Answer ask(String sql) {
        try (DuckDbEngine engine = new DuckDbEngine(DriverManager.getConnection("jdbc:duckdb:"))) {
            return engine.answer(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public Measurement measure(Query query) {
        if (!query.tables().equals(tables)) {
            tables = query.tables();
            tables.forEach((name, path) -> execute("CREATE OR REPLACE VIEW %s AS FROM read_parquet(%s)"
                    .formatted(KernelSql.identifier(name), KernelSql.string(path + "/*.parquet"))));
        }
        return Measurement.of(() -> answer(query.sql()));
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private Answer answer(String sql) {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            ResultSetMetaData metadata = result.getMetaData();
            List<Answer.Column> columns = new ArrayList<>();
            for (int column = 1; column <= metadata.getColumnCount(); column++) {
                columns.add(new Answer.Column(metadata.getColumnName(column), metadata.getColumnTypeName(column)));
            }
            List<List<@Nullable String>> rows = new ArrayList<>();
            while (result.next()) {
                List<@Nullable String> row = new ArrayList<>();
                for (int column = 1; column <= columns.size(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row);
            }
            return new Answer.Rows(columns, rows);
        } catch (SQLException e) {
            return new Answer.Failed(e.getClass().getSimpleName(), String.valueOf(e.getMessage()));
        }
    }
}
