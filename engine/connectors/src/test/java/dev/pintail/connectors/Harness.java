package dev.pintail.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Selects;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Input;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.StructType;
import dev.pintail.storage.Location;
import dev.pintail.storage.S3Server;
import dev.pintail.storage.Storage;
import dev.pintail.storage.cache.ReadCache;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Plays the control plane and an executor, on a kernel that may read only a scan's own files. */
abstract class Harness {
    @AutoClose
    final Storage storage = new Storage();

    final Tables tables = new Tables(storage);

    @TempDir
    Path folder;

    @TempDir
    Path cache;

    @TempDir
    Path drafts;

    Scans scans;
    int probes;

    @BeforeEach
    void openCache() {
        scans = new Scans(storage, new ReadCache(storage, cache, DataSize.ofMebibytes(1)));
    }

    static void assertFails(ErrorCode code, String words, Runnable action) {
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(
                        PintailException.class,
                        e -> assertThat(e.failure().code()).as(e.getMessage()).isEqualTo(code))
                .hasMessageContaining(words);
    }

    /** Reads columns written as in {@code a:int,b:string}. */
    static List<Field> fields(String columns) {
        return ((StructType) DataType.parse("struct<" + columns + ">")).fields();
    }

    /** Takes names and values in turn. */
    static Map<String, String> options(String... pairs) {
        return IntStream.range(0, pairs.length / 2)
                .boxed()
                .collect(Collectors.toMap(
                        pair -> pairs[2 * pair].toLowerCase(Locale.ROOT), pair -> pairs[2 * pair + 1]));
    }

    /** Writes a file and returns its name. */
    String file(String name, String text) {
        return file(name, text.getBytes(StandardCharsets.UTF_8));
    }

    String file(String name, byte[] content) {
        storage.write(new Location.Local(folder.resolve(name)), content);
        return name;
    }

    byte[] bytes(String name) {
        return storage.readIfPresent(new Location.Local(folder.resolve(name))).orElseThrow();
    }

    /** Copies a file to S3 and returns its URL. */
    String onS3(String name) {
        Location object = S3Server.newFolder().child(name);
        storage.write(object, bytes(name));
        return object.toString();
    }

    Table table(String path) {
        return table(Source.at(path));
    }

    Table table(Source source) {
        return tables.open(source, folder, this::probe);
    }

    /** Every row, with bars between its values. */
    List<String> rows(Table table) {
        return rows(table, table.splits(List.of()), "SELECT COLUMNS(*)::VARCHAR FROM input0");
    }

    /** Runs a query over some splits, and checks that their columns have exactly the promised types. */
    List<String> rows(Table table, List<Split> splits, String sql) {
        Scan scan = table.scan(IntStream.range(0, table.schema().size()).boxed().toList());
        String check = Selects.list(
                scan.columns().size(),
                column -> "if(typeof(c%s) = typeof(%s), 0, error('wrong type'))"
                        .formatted(
                                column,
                                KernelSql.cast(
                                        "NULL", table.schema().get(column).type())));
        return run(scan, splits, "SELECT " + check + " FROM input0 LIMIT 1", sql).stream()
                .map(row -> String.join("|", row))
                .toList();
    }

    /** The kernel's query of a table's first column. */
    String scanSql(Table table) {
        try (OpenScan open = scans.open(table.scan(List.of(0)), table.splits(List.of()))) {
            return open.sql();
        }
    }

    /** Runs statements over a scan, and returns the rows of the last. */
    List<List<String>> run(Scan scan, List<Split> splits, String... statements) {
        try (OpenScan open = scans.open(scan, splits)) {
            String allowed = open.files().stream()
                    .map(path -> KernelSql.string(path.toString()))
                    .collect(Collectors.joining(", "));
            try {
                return kernel(Stream.concat(
                                Stream.of(
                                        "SET allowed_paths = [" + allowed + "]",
                                        "SET enable_external_access = false",
                                        "CREATE VIEW input0 AS " + open.sql()),
                                Stream.of(statements))
                        .toList());
            } catch (SQLException e) {
                throw new PintailException(ErrorCode.BAD_FILE, open.explain(e.getMessage()), e);
            }
        }
    }

    /** Writes a query's rows as a task would, and returns the names that they were staged under. */
    List<String> stage(Output.DataFiles output, List<Field> schema, String rows) {
        String query = "SELECT "
                + Selects.list(
                        schema.size(),
                        column -> KernelSql.cast(
                                        "#" + (column + 1), schema.get(column).type()) + " AS c" + column)
                + " FROM (" + rows + ")";
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            Path draft = Files.createTempDirectory(drafts, "task");
            statement.execute("SET TimeZone = 'UTC'");
            long count = statement.executeLargeUpdate(Sinks.copy(query, schema, output, draft));
            List<Sinks.Part> parts = Sinks.parts(new AttemptId("job", 1, 0, 0), schema, output, draft, count);
            parts.forEach(part -> storage.upload(part.file(), Location.of(output.folder()), part.name()));
            return parts.stream().map(Sinks.Part::name).toList();
        } catch (SQLException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    void execute(String sql) {
        try {
            kernel(List.of(sql));
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    private List<List<String>> probe(Fragment fragment, List<Slice> tasks) {
        probes++;
        if (fragment.inputs().isEmpty()) {
            try {
                return kernel(List.of(fragment.sql()));
            } catch (SQLException e) {
                throw new AssertionError(e);
            }
        }
        Scan scan = ((Input.FromTable) fragment.inputs().getFirst()).scan();
        return tasks.stream()
                .flatMap(task ->
                        run(scan, ((Portion.Splits) task.portions().getFirst()).splits(), fragment.sql()).stream())
                .toList();
    }

    private static List<List<String>> kernel(List<String> statements) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("SET TimeZone = 'UTC'");
            for (String sql : statements) {
                statement.execute(sql);
            }
            List<List<String>> rows = new ArrayList<>();
            ResultSet result = statement.getResultSet();
            while (result != null && result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row);
            }
            return rows;
        }
    }
}
