package dev.pintail.benchmarks;

import dev.pintail.benchmarks.duckdb.DuckDbEngine;
import dev.pintail.benchmarks.engine.Setup;
import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A job of the kind that surrounds queries. DuckDB writes its input, and reads what it writes. */
enum Pipeline {
    CSV("CSV to partitioned Parquet", 10_000_000),
    JSON("JSON to partitioned Parquet", 5_000_000),
    SORT("Sort", 50_000_000),
    FILES("Small files", 10_000_000),
    SKEW("Skewed join", 60_000_000);

    private static final int LARGE_FILES = 8;
    private static final int ROWS_OF_A_SMALL_FILE = 1_000;
    private static final int FACTS_FOR_A_KEY = 4;
    private static final DataSize SORTING_EXECUTORS = DataSize.parse("2g");

    private static final String EVENT_COLUMNS =
            "id bigint, time timestamp, visitor int, country string, page string, amount decimal(9,2), score double, day date";

    private static final String EVENT = """
            i AS id, TIMESTAMP '2024-03-01' + to_seconds(hash(i, 1) % 2592000) AS time, (hash(i, 2) % 1000000)::INTEGER AS visitor,
            'country-' || hash(i * 3 + 1) % 200 AS country, '/catalogue/' || hash(i * 5 + 2) % 500 || '/item-' || hash(i * 7 + 3) % 100000 AS page,
            ((hash(i * 11 + 4) % 100000) / 100)::DECIMAL(9, 2) AS amount, (hash(i * 13 + 5) % 1000000) / 1000 AS score, time::DATE AS day""";

    /** A hundred bytes, of which the first ten are a key that is as good as unique. */
    private static final String RECORD = """
            left(to_base64(unhex(printf('%016x', hash(i)))), 10) AS key,
            printf('%016x%016x', hash(i * 3 + 1), i) || repeat(chr((65 + hash(i * 5 + 2) % 26)::INTEGER), 58) AS payload""";

    private final String title;
    private final long rows;

    Pipeline(String title, long rows) {
        this.title = title;
        this.rows = rows;
    }

    String title() {
        return title;
    }

    /** The rows of its full input. */
    long rows() {
        return rows;
    }

    Setup setup(Setup usual) {
        return this == SORT ? usual.with(SORTING_EXECUTORS) : usual;
    }

    void generate(long count, Path folder) throws IOException {
        switch (this) {
            case CSV -> Generator.write(folder, LARGE_FILES, "csv", count, EVENT);
            case JSON -> Generator.write(folder, LARGE_FILES, "json", count, EVENT);
            case SORT -> Generator.write(folder, LARGE_FILES, "parquet", count, RECORD);
            case FILES ->
                Generator.write(folder, (int) Math.max(1, count / ROWS_OF_A_SMALL_FILE), "parquet", count, EVENT);
            case SKEW -> {
                long keys = Math.max(1, count / FACTS_FOR_A_KEY);
                Generator.write(
                        folder.resolve("facts"),
                        LARGE_FILES,
                        "parquet",
                        count,
                        "(CASE WHEN hash(i) %% 2 = 0 THEN 7 ELSE hash(i * 3 + 1) %% %d END)::BIGINT AS key, (hash(i * 5 + 2) %% 10000)::BIGINT AS cents"
                                .formatted(keys));
                Generator.write(
                        folder.resolve("keys"),
                        LARGE_FILES,
                        "parquet",
                        keys,
                        "i AS key, 'group-' || hash(i) % 1000 AS label, (1 + hash(i * 3 + 1) % 9)::INTEGER AS weight");
            }
        }
    }

    /** Names its files in the statement or a view, so that every engine's time includes listing them. */
    Query statement(Path input, Path output) {
        String sql = switch (this) {
            case CSV, JSON ->
                "CREATE TABLE %s USING parquet PARTITIONED BY (day) LOCATION '%s' AS SELECT * FROM events"
                        .formatted(output.getFileName(), output);
            case SORT ->
                "INSERT OVERWRITE DIRECTORY '%s' USING parquet SELECT * FROM parquet.`%s` ORDER BY key"
                        .formatted(output, input);
            case FILES ->
                "SELECT country, count(*) AS events, sum(amount) AS total FROM parquet.`%s` GROUP BY country ORDER BY country"
                        .formatted(input);
            case SKEW -> """
                    SELECT label, count(*) AS facts, sum(cents * weight) AS total
                    FROM parquet.`%1$s/facts` JOIN parquet.`%1$s/keys` USING (key) GROUP BY label ORDER BY label""".formatted(input);
        };
        List<String> views = switch (this) {
            case CSV ->
                List.of("CREATE TEMPORARY VIEW events (%s) USING csv OPTIONS (path '%s', header 'true')"
                        .formatted(EVENT_COLUMNS, input));
            case JSON ->
                List.of("CREATE TEMPORARY VIEW events (%s) USING json OPTIONS (path '%s')"
                        .formatted(EVENT_COLUMNS, input));
            case SORT, FILES, SKEW -> List.of();
        };
        return new Query(sql, views, Map.of());
    }

    /** The statement's rows or, if it wrote them, their count and checksums. */
    Answer answer(Answer given, Path output) {
        if (!(given instanceof Answer.Defined)) {
            return given;
        }
        return DuckDbEngine.ask(this == SORT ? """
                  SELECT count(*), sum(hash(key, payload)), sum(hash(key, position))
                  FROM (SELECT *, row_number() OVER () AS position FROM read_parquet('%s/*.parquet'))""".formatted(output) : """
                  SELECT count(*), sum(hash(id, epoch_us(time), visitor, country, page, amount::VARCHAR, score, day))
                  FROM read_parquet('%s/*/*.parquet', hive_partitioning = true)""".formatted(output));
    }
}
