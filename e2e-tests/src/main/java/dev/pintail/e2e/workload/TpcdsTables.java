package dev.pintail.e2e.workload;

import com.google.common.io.Closer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.product.Jobs;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of TPC-DS, with the types that Spark's tests give them. */
public final class TpcdsTables {
    private static final List<Table> TABLES = Table.getBaseTables().stream()
            .filter(table -> table != Table.DBGEN_VERSION)
            .toList();

    private TpcdsTables() {}

    public static List<String> names() {
        return TABLES.stream().map(Table::getName).toList();
    }

    /** A query that has a table's columns and no rows. */
    public static String withoutRows(String table) {
        return Stream.of(Table.getTable(table).getColumns())
                .map(column -> "CAST(NULL AS " + type(column.getType()) + ") AS " + name(column))
                .collect(Collectors.joining(", ", "SELECT ", " WHERE false"));
    }

    private static String columns(String table) {
        return Stream.of(Table.getTable(table).getColumns())
                .map(column -> name(column) + " " + type(column.getType()))
                .collect(Collectors.joining(", "));
    }

    /** Generates each table as text, and has the service turn that into a folder of Parquet files. */
    static void write(Jobs jobs, double scale, Path folder) {
        Session session = Session.getDefaultSession().withScale(scale);
        TABLES.parallelStream().filter(table -> !table.isChild()).forEach(table -> {
            // Returns are generated along with their sales.
            List<Table> family = table.hasChild() ? List.of(table, table.getChild()) : List.of(table);
            try {
                writeText(Results.constructResults(table, session), family, folder);
                for (Table member : family) {
                    convert(jobs, member, folder);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static void writeText(Results results, List<Table> family, Path folder) throws IOException {
        try (Closer closer = Closer.create()) {
            List<Writer> files = new ArrayList<>();
            for (Table member : family) {
                files.add(closer.register(Files.newBufferedWriter(text(member, folder))));
            }
            for (List<List<String>> rows : results) {
                for (int member = 0; member < rows.size(); member++) {
                    StringJoiner line = new StringJoiner("|", "", "\n");
                    rows.get(member).forEach(value -> line.add(Objects.requireNonNullElse(value, "")));
                    files.get(member).write(line.toString());
                }
            }
        }
    }

    private static void convert(Jobs jobs, Table table, Path folder) throws IOException {
        String view = "CREATE TEMPORARY VIEW text (%s) USING csv OPTIONS (path '%s', sep '|', header 'false')"
                .formatted(columns(table.getName()), text(table, folder));
        String write =
                "INSERT OVERWRITE DIRECTORY '%s' USING parquet TABLE text".formatted(folder.resolve(table.getName()));
        jobs.execute(new Query(write, List.of(view), Map.of()));
        Files.delete(text(table, folder));
    }

    private static Path text(Table table, Path folder) {
        return folder.resolve(table.getName() + ".csv");
    }

    /** Spark's text of the queries has an earlier name for one column. */
    private static String name(Column column) {
        return column.getName().replace("c_last_review_date_sk", "c_last_review_date");
    }

    private static String type(ColumnType type) {
        return switch (type.getBase()) {
            case INTEGER, IDENTIFIER -> "int";
            case DATE -> "date";
            case DECIMAL ->
                "decimal(%d,%d)"
                        .formatted(
                                type.getPrecision().orElseThrow(),
                                type.getScale().orElseThrow());
            case CHAR, VARCHAR, TIME -> "string";
        };
    }
}
