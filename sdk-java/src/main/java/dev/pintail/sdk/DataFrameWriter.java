package dev.pintail.sdk;

import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.Jdbc;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Properties;

/** Says how to write a DataFrame. As in Spark, each setting changes this writer and returns it. */
public final class DataFrameWriter {
    private final Runner runner;
    private final Lineage lineage;
    private final Map<String, String> options = new HashMap<>();
    private String format = "parquet";
    private SaveMode mode = SaveMode.ErrorIfExists;
    private List<String> partitionBy = List.of();

    DataFrameWriter(Runner runner, Lineage lineage) {
        this.runner = runner;
        this.lineage = lineage;
    }

    /** One of {@code parquet}, which is the default, {@code csv}, {@code json}, {@code text}, {@code orc}, {@code avro} and {@code jdbc}. */
    public DataFrameWriter format(String format) {
        this.format = format.toLowerCase(Locale.ROOT);
        return this;
    }

    public DataFrameWriter mode(SaveMode mode) {
        this.mode = mode;
        return this;
    }

    /** One of {@code error}, which is the default, {@code append}, {@code overwrite} and {@code ignore}. */
    public DataFrameWriter mode(String mode) {
        return mode(SaveMode.named(mode));
    }

    /** One of Spark's options for the format. */
    public DataFrameWriter option(String key, Object value) {
        options.put(key.toLowerCase(Locale.ROOT), value.toString());
        return this;
    }

    public DataFrameWriter options(Map<String, ?> options) {
        options.forEach(this::option);
        return this;
    }

    /** Writes a level of {@code column=value} folders for each of these columns. */
    public DataFrameWriter partitionBy(String... columns) {
        partitionBy = List.of(columns);
        return this;
    }

    /** This write as it is now set, for {@link Session#run} or {@link Session#submit}. Nothing is written yet. */
    public Output to(String path) {
        return to(lineage, path, options);
    }

    private Output to(Lineage rows, String path, Map<String, String> settled) {
        Sink.Write write = new Sink.Write(rows.id(), path, format, Map.copyOf(settled), mode.mode(), partitionBy);
        return new Output(rows, input -> write);
    }

    /** Writes files into a folder, and returns once they are committed. */
    public void save(String path) {
        runner.run(List.of(to(path)));
    }

    /** Writes to what the options name: a path, or with the format {@code jdbc} a table. */
    public void save() {
        Map<String, String> rest =
                format.equals(Jdbc.FORMAT) ? runner.passwords().hide(options) : new HashMap<>(options);
        String path = format.equals(Jdbc.FORMAT) ? Jdbc.label(rest) : rest.remove("path");
        if (path == null) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "There is no path to write to").at(Runner.caller());
        }
        OptionalInt connections = format.equals(Jdbc.FORMAT) ? Jdbc.takeConnections(rest) : OptionalInt.empty();
        Lineage rows = connections.isEmpty()
                ? lineage
                : DataFrame.of(runner, lineage).coalesce(connections.getAsInt()).lineage();
        runner.run(List.of(to(rows, path, rest)));
    }

    /** Writes a table of PostgreSQL, in one transaction. A password is kept as a secret while the session is open. */
    public void jdbc(String url, String table, Properties properties) {
        format(Jdbc.FORMAT).options(Passwords.options(url, table, properties)).save();
    }

    /**
     * Writes to a table, which is created if there is none. An append matches columns by name. An overwrite replaces the table,
     * but one that is partitioned is overwritten by the rules of {@code partitionOverwriteMode}.
     */
    public void saveAsTable(String table) {
        TableWrites writes = new TableWrites(runner, lineage, table);
        TableWrites.Layout layout = new TableWrites.Layout(
                format, options, partitionBy.stream().map(Views::quoted).toList(), Map.of());
        switch (mode) {
            case ErrorIfExists -> writes.create("CREATE TABLE", layout);
            case Ignore -> writes.create("CREATE TABLE IF NOT EXISTS", layout);
            case Append -> writes.append(layout);
            case Overwrite -> writes.overwrite(layout);
        }
    }

    /** Adds the rows to a table, or with the mode {@code overwrite} puts them in place of its own. Columns are matched by position. */
    public void insertInto(String table) {
        if (!partitionBy.isEmpty()) {
            throw Origins.mistake(
                    ErrorCode.INVALID_QUERY, "insertInto uses the table's own partitions: leave out partitionBy");
        }
        new TableWrites(runner, lineage, table).insert(mode == SaveMode.Overwrite ? "OVERWRITE" : "INTO", options, "");
    }

    public void parquet(String path) {
        format("parquet").save(path);
    }

    public void orc(String path) {
        format("orc").save(path);
    }

    public void csv(String path) {
        format("csv").save(path);
    }

    public void json(String path) {
        format("json").save(path);
    }

    /** Writes the one string column, a value on each line. */
    public void text(String path) {
        format("text").save(path);
    }
}
