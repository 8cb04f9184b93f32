package dev.pintail.sdk;

import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.table.Jdbc;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.type.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says how to read files. As in Spark, each setting changes this reader and returns it. */
public final class DataFrameReader {
    private final Runner runner;
    private final Map<String, String> options = new HashMap<>();
    private @Nullable String format;
    private List<Field> schema = List.of();

    DataFrameReader(Runner runner) {
        this.runner = runner;
    }

    /**
     * One of {@code parquet}, {@code csv}, {@code json}, {@code text}, {@code orc}, {@code avro} and {@code jdbc}, with Spark's defaults. Without a format, it follows
     * from the files' names, and a CSV file's header and types are inferred.
     */
    public DataFrameReader format(String format) {
        this.format = format.toLowerCase(Locale.ROOT);
        return this;
    }

    /** One of Spark's options for the format. One that Pintail does not have is refused when the files are loaded. */
    public DataFrameReader option(String key, Object value) {
        options.put(key.toLowerCase(Locale.ROOT), value.toString());
        return this;
    }

    public DataFrameReader options(Map<String, ?> options) {
        options.forEach(this::option);
        return this;
    }

    /** The columns, as in {@code "name string, price decimal(9,2)"}. */
    public DataFrameReader schema(String schema) {
        return schema(TypeText.schema(schema));
    }

    public DataFrameReader schema(List<Field> schema) {
        this.schema = List.copyOf(schema);
        return this;
    }

    /** Finds the columns of files, folders or globs, local or on S3. Several paths are read as one table. */
    public DataFrame load(String path, String... more) {
        Map<String, String> all = new HashMap<>(options);
        if (more.length > 0) {
            all.put("paths", Json.write(more));
        }
        return read(path, all);
    }

    /** The rows of a table or a view. The only options are {@code versionAsOf} and {@code timestampAsOf}. */
    public DataFrame table(String name) {
        if (format != null
                || !schema.isEmpty()
                || options.size() > 1
                || !Set.of("versionasof", "timestampasof").containsAll(options.keySet())) {
            throw Origins.mistake(
                    ErrorCode.INVALID_QUERY,
                    "A table has its own format and schema, and takes only versionAsOf or timestampAsOf");
        }
        String past = options.entrySet().stream()
                .map(option -> " " + option.getKey().replace("asof", " AS OF ") + TableWrites.string(option.getValue()))
                .collect(Collectors.joining());
        List<String> parts = runner.views().parts(name);
        return runner.query("SELECT * FROM " + runner.views().spelled(name) + past)
                .as(parts.get(parts.size() - 1));
    }

    public DataFrame parquet(String path, String... more) {
        return format("parquet").load(path, more);
    }

    public DataFrame orc(String path, String... more) {
        return format("orc").load(path, more);
    }

    public DataFrame csv(String path, String... more) {
        return format("csv").load(path, more);
    }

    public DataFrame json(String path, String... more) {
        return format("json").load(path, more);
    }

    /** Each line, in a column named {@code value}. */
    public DataFrame text(String path, String... more) {
        return format("text").load(path, more);
    }

    /** Reads what the options name: a path, or with the format {@code jdbc} a table or a query. */
    public DataFrame load() {
        if (Jdbc.FORMAT.equals(format)) {
            return read(Jdbc.label(options), runner.passwords().hide(options));
        }
        Map<String, String> rest = new HashMap<>(options);
        String path = rest.remove("path");
        if (path == null) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "There is no path to read").at(Runner.caller());
        }
        return read(path, rest);
    }

    /** A table of PostgreSQL, through one connection. A password is kept as a secret while the session is open. */
    public DataFrame jdbc(String url, String table, Properties properties) {
        return format(Jdbc.FORMAT)
                .options(Passwords.options(url, table, properties))
                .load();
    }

    /** The same, in partitions that divide a column's values evenly between the bounds. Rows outside them are read too. */
    public DataFrame jdbc(
            String url,
            String table,
            String column,
            long lowerBound,
            long upperBound,
            int partitions,
            Properties properties) {
        return options(Map.of(
                        "partitionColumn",
                        column,
                        "lowerBound",
                        lowerBound,
                        "upperBound",
                        upperBound,
                        "numPartitions",
                        partitions))
                .jdbc(url, table, properties);
    }

    /** The same, with a partition for the rows that pass each of these conditions in PostgreSQL's SQL. */
    public DataFrame jdbc(String url, String table, String[] predicates, Properties properties) {
        return option(Jdbc.PREDICATES, Json.write(predicates)).jdbc(url, table, properties);
    }

    private DataFrame read(String path, Map<String, String> settled) {
        Source source = new Source(path, format, schema, Map.copyOf(settled));
        return DataFrame.of(runner, new Lineage(new Operator.Read(source), List.of(), Runner.caller()));
    }
}
