package dev.pintail.e2e.golden;

import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.workload.TpcdsTables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The Parquet tables that Spark's suite gives every file. Each is written when a statement first names it. */
final class TestTables {
    private static final String NUMBERS = Stream.of(
                    "unique1",
                    "unique2",
                    "two",
                    "four",
                    "ten",
                    "twenty",
                    "hundred",
                    "thousand",
                    "twothousand",
                    "fivethous",
                    "tenthous",
                    "odd",
                    "even")
            .collect(Collectors.joining(" int, ", "", " int, stringu1 string, stringu2 string, string4 string"));

    private static final Map<String, String> COMPUTED = Map.of(
            "testdata", "SELECT int(id) AS key, string(id) AS value FROM range(1, 101)",
            "arraydata",
                    "SELECT col1 AS arraycol, array(col1) AS nestedarraycol FROM VALUES (array(1, 2, 3)), (array(2, 3, 4))",
            "mapdata",
                    IntStream.rangeClosed(1, 5)
                            .mapToObj(TestTables::mapRow)
                            .collect(Collectors.joining(", ", "SELECT col1 AS mapcol FROM VALUES ", "")));

    private static final Map<String, Text> LOADED = Map.of(
            "aggtest", new Text("agg.data", "a int, b float"),
            "onek", new Text("onek.data", NUMBERS),
            "tenk1", new Text("tenk.data", NUMBERS));

    /** The file of pipe operators has queries of TPC-DS, on tables with no rows.  */
    private static final List<String> EMPTY = TpcdsTables.names();

    private final Suite suite;
    private final Jobs jobs;
    private final Path folder;
    private final Map<String, String> written = new ConcurrentHashMap<>();

    private record Text(String file, String columns) {}

    TestTables(Suite suite, Jobs jobs, Path folder) {
        this.suite = suite;
        this.jobs = jobs;
        this.folder = folder;
    }

    /** The paths of the tables that have one of these names. */
    Map<String, String> among(Set<String> names) {
        return names.stream()
                .filter(name -> COMPUTED.containsKey(name) || LOADED.containsKey(name) || EMPTY.contains(name))
                .collect(Collectors.toMap(name -> name, name -> written.computeIfAbsent(name, this::write)));
    }

    private String write(String name) {
        String path = folder.resolve(name).toString();
        Query rows = rows(name);
        jobs.execute(new Query(
                "INSERT OVERWRITE DIRECTORY '" + path + "' USING parquet " + rows.sql(), rows.definitions(), Map.of()));
        return path;
    }

    private Query rows(String name) {
        if (COMPUTED.containsKey(name)) {
            return Query.of(COMPUTED.get(name), Map.of());
        }
        Text text = LOADED.get(name);
        return text == null
                ? Query.of(TpcdsTables.withoutRows(name), Map.of())
                : new Query("TABLE text", List.of(view(text)), Map.of());
    }

    private String view(Text text) {
        try {
            Path copy = Files.copy(suite.data(text.file()), folder.resolve(text.file()));
            return "CREATE TEMPORARY VIEW text (%s) USING csv OPTIONS (path '%s', sep '\\t', header 'false')"
                    .formatted(text.columns(), copy);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The first row maps 1 to 5 to 'a1' to 'e1', and each later one has a key fewer. */
    private static String mapRow(int row) {
        return IntStream.rangeClosed(1, 6 - row)
                .mapToObj(key -> key + ", '" + (char) ('a' + key - 1) + row + "'")
                .collect(Collectors.joining(", ", "(map(", "))"));
    }
}
