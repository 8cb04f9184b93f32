package dev.pintail.benchmarks;

import com.google.common.io.Resources;
import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.CaseFile;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.answers.Tolerance;
import dev.pintail.e2e.workload.QuerySet;
import dev.pintail.protocol.stage.KernelSql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Queries over tables that DuckDB writes, one for each view in the suite's {@code tables.sql}. */
record ScriptedSet(String location, Map<String, String> tables, Map<String, String> queries) implements QuerySet {
    private static final Pattern VIEW = Pattern.compile("CREATE VIEW \"?(\\w+)");

    /** Generates the data below the folder, unless it is there already. */
    static ScriptedSet generate(String suite, Map<String, String> queries, BigDecimal scale, Path folder)
            throws IOException {
        String factor = scale.stripTrailingZeros().toPlainString();
        String script = resource(suite, "tables.sql").replace("$scale", factor);
        List<String> names =
                VIEW.matcher(script).results().map(view -> view.group(1)).toList();
        Path location = Folders.generate(folder.resolve(suite + "-" + factor), draft -> write(script, names, draft));
        return new ScriptedSet(
                location.toString(),
                names.stream().collect(Collectors.toMap(name -> name, name -> location + "/" + name)),
                queries);
    }

    /** The suite's {@code queries.sql}, numbered from {@code q1}. */
    static Map<String, String> queries(String suite) {
        Map<String, String> queries = new LinkedHashMap<>();
        CaseFile.statements(resource(suite, "queries.sql"))
                .forEach(sql -> queries.put("q" + (queries.size() + 1), sql));
        return queries;
    }

    @Override
    public Query query(String name) {
        return Query.of(Objects.requireNonNull(queries.get(name)), tables);
    }

    @Override
    public Answer comparable(String name, Answer answer) {
        return Tolerance.roundingDoubles(answer);
    }

    private static void write(String script, List<String> tables, Path folder) throws IOException {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            statement.execute(script);
            for (String table : tables) {
                statement.execute("COPY %s TO %s (FORMAT parquet, FILE_SIZE_BYTES '128MB')"
                        .formatted(
                                KernelSql.identifier(table),
                                KernelSql.string(folder.resolve(table).toString())));
            }
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    private static String resource(String suite, String file) {
        try {
            return Resources.toString(Resources.getResource("suites/" + suite + "/" + file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
