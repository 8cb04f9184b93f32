package dev.pintail.tables.schema;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.pintail.protocol.catalog.PartitionField;
import dev.pintail.protocol.catalog.PartitionField.Transform;
import dev.pintail.protocol.catalog.TableColumn;
import dev.pintail.protocol.catalog.TableDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.UpdateProperties;
import org.apache.iceberg.types.Types.NestedField;

/** Translates between a table's definition and its Iceberg metadata. */
public final class Definitions {
    private static final String OWN = "pintail.";
    private static final String PROVIDER = OWN + "provider";

    private Definitions() {}

    public static TableDefinition of(Table table) {
        Schema schema = table.schema();
        List<TableColumn> columns = Streams.zip(
                        schema.columns().stream(),
                        ColumnTypes.fields(schema, table.properties()).stream(),
                        (column, field) ->
                                new TableColumn(column.name(), field.type(), column.isRequired(), column.doc()))
                .toList();
        return new TableDefinition(
                columns,
                table.spec().fields().stream()
                        .map(level -> level(
                                level.transform().toString(),
                                Objects.toString(schema.findColumnName(level.sourceId()), "")))
                        .toList(),
                table.properties().getOrDefault(PROVIDER, TableDefinition.ICEBERG),
                new TreeMap<>(Maps.filterKeys(table.properties(), key -> !key.startsWith(OWN))));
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
            declared.putAll(ColumnTypes.declarations(
                    table.schema().columns().get(i), definition.columns().get(i).type()));
        }
        UpdateProperties update = table.updateProperties();
        table.properties().keySet().stream()
                .filter(key -> key.startsWith(ColumnTypes.DECLARED) && !declared.containsKey(key))
                .forEach(update::remove);
        declared.forEach(update::set);
        update.commit();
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
