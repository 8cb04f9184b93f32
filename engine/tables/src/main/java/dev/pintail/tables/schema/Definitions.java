package dev.pintail.tables.schema;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.pintail.protocol.catalog.PartitionField;
import dev.pintail.protocol.catalog.PartitionField.Transform;
import dev.pintail.protocol.catalog.TableColumn;
import dev.pintail.protocol.catalog.TableDefinition;
import dev.pintail.protocol.catalog.TextLength;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.UpdateProperties;
import org.apache.iceberg.types.Types.NestedField;

/** Translates between a table's definition and its Iceberg metadata. */
public final class Definitions {
    /** Many writers can take their turns, and many small commits leave few manifests and metadata files. */
    public static final Map<String, String> DEFAULTS = Map.of(
            TableProperties.COMMIT_NUM_RETRIES,
            "50",
            TableProperties.COMMIT_MIN_RETRY_WAIT_MS,
            "10",
            TableProperties.COMMIT_MAX_RETRY_WAIT_MS,
            "2000",
            TableProperties.MANIFEST_MIN_MERGE_COUNT,
            "16",
            TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED,
            "true",
            TableProperties.PARQUET_COMPRESSION,
            TableProperties.PARQUET_COMPRESSION_DEFAULT_SINCE_1_4_0);

    private static final String PROVIDER = TableDefinition.RESERVED + "provider";

    private Definitions() {}

    public static TableDefinition of(Table table) {
        Schema schema = table.schema();
        List<TableColumn> columns = Streams.zip(
                        schema.columns().stream(),
                        ColumnTypes.fields(schema, table.properties()).stream(),
                        (column, field) -> new TableColumn(
                                column.name(),
                                field.type(),
                                column.isRequired(),
                                column.doc(),
                                TextLength.of(table.properties().getOrDefault(lengthKey(column), ""))
                                        .orElse(null),
                                table.properties().get(defaultKey(column))))
                .toList();
        return new TableDefinition(
                columns,
                table.spec().fields().stream()
                        .map(level -> level(
                                level.transform().toString(),
                                Objects.toString(schema.findColumnName(level.sourceId()), "")))
                        .toList(),
                table.properties().getOrDefault(PROVIDER, TableDefinition.ICEBERG),
                new TreeMap<>(Maps.filterEntries(
                        table.properties(),
                        property -> !property.getKey().startsWith(TableDefinition.RESERVED)
                                && !DEFAULTS.entrySet().contains(property))));
    }

    public static Schema schema(TableDefinition definition) {
        AtomicInteger ids = new AtomicInteger();
        return new Schema(definition.columns().stream()
                .map(column -> NestedField.builder()
                        .withId(ids.incrementAndGet())
                        .withName(column.name())
                        .isOptional(!column.required())
                        .ofType(ColumnTypes.stored(column.type(), ids::incrementAndGet))
                        .withDoc(column.comment())
                        .build())
                .toList());
    }

    public static PartitionSpec spec(TableDefinition definition, Schema schema) {
        PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
        for (PartitionField level : definition.partitioning()) {
            var _ = switch (level.transform()) {
                case IDENTITY -> spec.identity(level.column());
                case BUCKET -> spec.bucket(level.column(), level.width());
                case TRUNCATE -> spec.truncate(level.column(), level.width());
                case YEARS -> spec.year(level.column());
                case MONTHS -> spec.month(level.column());
                case DAYS -> spec.day(level.column());
                case HOURS -> spec.hour(level.column());
                case VOID -> spec.alwaysNull(level.column());
            };
        }
        return spec.build();
    }

    /** Records what Iceberg has no place for, in a table that has just been given its ids. A replaced table's record goes. */
    public static void declare(Table table, TableDefinition definition) {
        Map<String, String> declared = new HashMap<>(Map.of(PROVIDER, definition.provider()));
        for (int i = 0; i < definition.columns().size(); i++) {
            declared.putAll(declarations(
                    table.schema().columns().get(i), definition.columns().get(i)));
        }
        UpdateProperties update = table.updateProperties();
        table.properties().keySet().stream()
                .filter(key -> key.startsWith(ColumnTypes.DECLARED) && !declared.containsKey(key))
                .forEach(update::remove);
        declared.forEach(update::set);
        update.commit();
    }

    /** The properties by which a column that has been given its ids reads back as it was declared. */
    public static Map<String, String> declarations(NestedField field, TableColumn column) {
        Map<String, String> declared = new HashMap<>(ColumnTypes.declarations(field, column.type()));
        Optional.ofNullable(column.length()).ifPresent(length -> declared.put(lengthKey(field), length.typeName()));
        Optional.ofNullable(column.byDefault()).ifPresent(sql -> declared.put(defaultKey(field), sql));
        return declared;
    }

    public static String typeKey(NestedField field) {
        return ColumnTypes.DECLARED + field.fieldId();
    }

    public static String lengthKey(NestedField field) {
        return typeKey(field) + ".length";
    }

    public static String defaultKey(NestedField field) {
        return typeKey(field) + ".default";
    }

    /** Iceberg spells a transform as {@code day} or {@code bucket[16]}. One that it does not know cannot be written anyway. */
    private static PartitionField level(String transform, String column) {
        int bracket = transform.indexOf('[');
        int width = bracket < 0 ? 0 : Integer.parseInt(transform, bracket + 1, transform.length() - 1, 10);
        Transform kind = switch (bracket < 0 ? transform : transform.substring(0, bracket)) {
            case "identity" -> Transform.IDENTITY;
            case "bucket" -> Transform.BUCKET;
            case "truncate" -> Transform.TRUNCATE;
            case "year" -> Transform.YEARS;
            case "month" -> Transform.MONTHS;
            case "day" -> Transform.DAYS;
            case "hour" -> Transform.HOURS;
            default -> Transform.VOID;
        };
        return new PartitionField(kind, column, width);
    }
}
