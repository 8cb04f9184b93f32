package dev.pintail.sdk;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.type.Primitive;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Says how to write a DataFrame to a table, whose columns are matched by name. Each setting changes this writer and returns it. */
public final class DataFrameWriterV2 {
    private static final Set<String> TRANSFORMS = Set.of("years", "months", "days", "hours", "bucket");

    private final TableWrites writes;
    private final Map<String, String> options = new HashMap<>();
    private final Map<String, String> properties = new HashMap<>();
    private String provider = "iceberg";
    private List<String> partitioning = List.of();

    DataFrameWriterV2(TableWrites writes) {
        this.writes = writes;
    }

    /** What a new table is {@code USING}. The default is {@code iceberg}. */
    public DataFrameWriterV2 using(String provider) {
        this.provider = provider;
        return this;
    }

    /** One of a new table's {@code OPTIONS}. */
    public DataFrameWriterV2 option(String key, Object value) {
        options.put(key.toLowerCase(Locale.ROOT), value.toString());
        return this;
    }

    public DataFrameWriterV2 options(Map<String, ?> options) {
        options.forEach(this::option);
        return this;
    }

    public DataFrameWriterV2 tableProperty(String key, String value) {
        properties.put(key, value);
        return this;
    }

    /** Partitions a new table by columns, or by {@code years}, {@code months}, {@code days}, {@code hours} or {@code bucket} of them. */
    public DataFrameWriterV2 partitionedBy(Column first, Column... more) {
        partitioning = Arguments.of(first, more).stream()
                .map(level -> level(level.value()))
                .toList();
        return this;
    }

    /** Creates the table with these rows, and fails if it exists. */
    public void create() {
        create("CREATE TABLE");
    }

    /** Replaces the table's columns and rows, and fails if it does not exist. */
    public void replace() {
        create("REPLACE TABLE");
    }

    public void createOrReplace() {
        create("CREATE OR REPLACE TABLE");
    }

    public void append() {
        writes.insert("INTO", Map.of(), " BY NAME");
    }

    /** Replaces the partitions that there are rows for. */
    public void overwritePartitions() {
        writes.insert("OVERWRITE", Map.of(TableWrites.OVERWRITE_MODE, "dynamic"), " BY NAME");
    }

    /**
     * Replaces the rows that meet a condition, which is {@code lit(true)} or else gives partition columns values, as in
     * {@code col("day").equalTo(day).and(col("shop").equalTo(7))}. A new row that does not meet it fails the job.
     */
    public void overwrite(Column condition) {
        Map<String, String> values = new LinkedHashMap<>();
        addValues(condition.value(), values);
        Column checked = functions
                .when(condition, true)
                .otherwise(functions.raise_error(functions.lit("A new row does not meet the condition of overwrite")));
        Lineage rows = DataFrame.of(writes.runner(), writes.rows())
                .filter(checked)
                .drop(values.keySet().toArray(String[]::new))
                .lineage();
        String partition = values.entrySet().stream()
                .map(value -> Views.quoted(value.getKey()) + " = " + TableWrites.string(value.getValue()))
                .collect(Collectors.joining(", ", " PARTITION (", ")"));
        new TableWrites(writes.runner(), rows, writes.table())
                .insert(
                        "OVERWRITE",
                        Map.of(TableWrites.OVERWRITE_MODE, "static"),
                        (values.isEmpty() ? "" : partition) + " BY NAME");
    }

    private void create(String verb) {
        writes.create(verb, new TableWrites.Layout(provider, options, partitioning, properties));
    }

    private static void addValues(Expression condition, Map<String, String> values) {
        if (condition instanceof Expression.Call call && call.function().equals("and")) {
            call.arguments().forEach(part -> addValues(part, values));
        } else if (condition instanceof Expression.Call call
                && call.function().equals("=")
                && call.arguments().get(1) instanceof Expression.Literal literal
                && literal.value() != null
                && !values.containsKey(name(call.arguments().get(0)))) {
            values.put(name(call.arguments().get(0)), literal.value());
        } else if (!condition.equals(Expressions.literal(true))) {
            throw Origins.mistake(
                    ErrorCode.UNSUPPORTED,
                    "The condition of overwrite must be true, or give partition columns values with equalTo. For another, use MERGE");
        }
    }

    private static String level(Expression level) {
        if (!(level instanceof Expression.Call call && TRANSFORMS.contains(call.function()))) {
            return Views.quoted(name(level));
        }
        return call.arguments().stream()
                .map(argument -> argument instanceof Expression.Literal width && width.type() == Primitive.INT
                        ? width.value()
                        : Views.quoted(name(argument)))
                .collect(Collectors.joining(", ", call.function() + "(", ")"));
    }

    private static String name(Expression column) {
        if (column instanceof Expression.Column named && named.name().size() == 1) {
            return named.name().get(0);
        }
        if (column instanceof Expression.NodeColumn own) {
            return own.name();
        }
        throw Origins.mistake(ErrorCode.INVALID_QUERY, "A table's partitions are given by its plain columns");
    }
}
