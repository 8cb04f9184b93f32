package dev.pintail.protocol.catalog;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * An Iceberg table.
 *
 * @param provider what {@code USING} said, which changes only the order of the columns
 */
public record TableDefinition(
        List<TableColumn> columns, List<PartitionField> partitioning, String provider, Map<String, String> properties)
        implements Definition {
    public static final String ICEBERG = "iceberg";

    /** What {@code USING} may say. */
    public static final List<String> PROVIDERS = List.of(ICEBERG, "parquet", "csv", "json", "orc", "avro", "text");

    /** Starts the keys of the properties that are the engine's own. */
    public static final String RESERVED = "pintail.";

    @Override
    public TableDefinition withProperties(Map<String, String> others) {
        return new TableDefinition(columns, partitioning, provider, others);
    }

    public List<Field> schema() {
        return columns.stream().map(TableColumn::field).toList();
    }

    public Optional<TableColumn> column(String name) {
        return columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** Whether the column's values are themselves partitions, so that a {@code PARTITION} clause can name it. */
    public boolean isPartitionedBy(String column) {
        return partitioning.stream()
                .anyMatch(level -> level.transform() == PartitionField.Transform.IDENTITY
                        && level.column().equalsIgnoreCase(column));
    }

    /** A new table's definition, with these columns in the order that Spark gives them. Throws if it is not valid. */
    public TableDefinition withColumns(List<TableColumn> given) {
        if (provider.equals("text")
                && !given.stream()
                        .filter(column -> !isPartitionedBy(column.name()))
                        .map(TableColumn::type)
                        .toList()
                        .equals(List.of(Primitive.STRING))) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY,
                    "A table USING text has one string column, besides those of its partitions");
        }
        if (!PROVIDERS.contains(provider)) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "A table cannot be USING " + provider + ". Use " + String.join(", ", PROVIDERS));
        }
        checkNames(given);
        TableDefinition declared = new TableDefinition(given, partitioning, provider, properties);
        List<PartitionField> levels = partitioning.stream()
                .map(level -> new PartitionField(
                        level.transform(), declared.partitionColumn(level).name(), level.width()))
                .toList();
        if (Set.copyOf(levels).size() < levels.size()) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "The table is partitioned twice by one column");
        }
        return new TableDefinition(
                provider.equals(ICEBERG) ? given : declared.partitionsLast(), levels, provider, properties);
    }

    /** Refuses names that one table's columns cannot have. */
    public static void checkNames(List<TableColumn> columns) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (TableColumn column : columns) {
            if (!names.add(column.name())) {
                throw new PintailException(
                        ErrorCode.AMBIGUOUS_NAME, "A table cannot have two columns named " + column.name());
            }
            if (column.name().isEmpty()
                    || column.name().toLowerCase(Locale.ROOT).startsWith(TableColumn.RESERVED)) {
                throw new PintailException(
                        ErrorCode.INVALID_QUERY,
                        "A column's name cannot be empty, or start with " + TableColumn.RESERVED);
            }
        }
        if (columns.isEmpty()) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY, "A table needs columns. List them, or write AS and a query");
        }
    }

    private TableColumn partitionColumn(PartitionField level) {
        return column(level.column())
                .orElseThrow(() -> new PintailException(
                        ErrorCode.UNKNOWN_COLUMN,
                        "Cannot partition by " + level.column() + ", which is not a column of the table"));
    }

    private List<TableColumn> partitionsLast() {
        List<TableColumn> ordered = new ArrayList<>(columns);
        ordered.removeIf(column -> isPartitionedBy(column.name()));
        if (ordered.isEmpty()) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY,
                    "A table USING " + provider + " cannot be partitioned by all of its columns");
        }
        partitioning.stream()
                .filter(level -> level.transform() == PartitionField.Transform.IDENTITY)
                .map(this::partitionColumn)
                .forEach(ordered::add);
        return List.copyOf(ordered);
    }
}
