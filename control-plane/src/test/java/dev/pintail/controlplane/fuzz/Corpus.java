package dev.pintail.controlplane.fuzz;

import com.google.common.io.Resources;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Real statements to start from: the cases whose answers were recorded from Spark, and TPC-H. */
record Corpus(List<Statement> statements) {
    private static final Path CASES = Path.of("../e2e-tests/src/test/resources/sql");
    private static final int TPCH_QUERIES = 22;

    /** A statement, and the views that were defined before it. */
    record Statement(String sql, List<String> definitions) {
        JobRequest asking(String other, JobSettings settings) {
            return new JobRequest(
                    other, null, null, definitions, MadeUpTables.PATHS, Map.of("n", "3", "1", "a"), settings);
        }
    }

    static Corpus read() throws IOException {
        List<Statement> statements = new ArrayList<>();
        try (Stream<Path> files = Files.walk(CASES)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".sql"))
                    .sorted()
                    .toList()) {
                List<String> definitions = new ArrayList<>();
                for (String sql : Files.readString(file)
                        .replaceAll("(?m)^--.*", "")
                        .strip()
                        .split(";\\s*(\n|$)")) {
                    statements.add(new Statement(sql.strip(), List.copyOf(definitions)));
                    if (sql.strip().startsWith("CREATE")) {
                        definitions.add(sql);
                    }
                }
            }
        }
        for (int query = 1; query <= TPCH_QUERIES; query++) {
            String sql = Resources.toString(Resources.getResource("tpch/q" + query + ".sql"), StandardCharsets.UTF_8);
            // They are few, but they alone read tables that have statistics.
            statements.addAll(Collections.nCopies(5, new Statement(sql, List.of())));
        }
        return new Corpus(statements);
    }
}
