package dev.pintail.tables.write;

import dev.pintail.protocol.catalog.Alteration;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataType;
import dev.pintail.tables.schema.ColumnTypes;
import dev.pintail.tables.schema.Definitions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.UpdateProperties;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.types.Types.NestedField;

/** Makes the alterations of one {@code ALTER TABLE} in one commit. */
public final class Redefinitions {
    private final Schema old;
    private final UpdateSchema schema;
    private final Map<String, String> set = new HashMap<>();
    private final Set<String> removed = new HashSet<>();

    private Redefinitions(Schema old, UpdateSchema schema) {
        this.old = old;
        this.schema = schema;
    }

    public static void apply(Table table, List<Alteration> alterations) {
        Transaction transaction = table.newTransaction();
        Redefinitions changes = new Redefinitions(
                transaction.table().schema(), transaction.updateSchema().caseSensitive(false));
        alterations.forEach(changes::add);
        changes.schema.commit();
        UpdateProperties properties = transaction.updateProperties();
        changes.set.forEach(properties::set);
        changes.removed.forEach(properties::remove);
        properties.commit();
        transaction.commitTransaction();
    }

    private void add(Alteration alteration) {
        switch (alteration) {
            case Alteration.Properties properties -> {
                set.putAll(properties.set());
                removed.addAll(properties.removed());
            }
            case Alteration.Rename(List<String> path, String name) -> schema.renameColumn(name(path), name);
            case Alteration.Drop(List<String> path) -> schema.deleteColumn(name(path));
            case Alteration.Widen(List<String> path, DataType type) -> widen(path, type);
            case Alteration.Move(List<String> path, String after)
            when after != null ->
                schema.moveAfter(
                        name(path),
                        name(Stream.concat(path.stream().limit(path.size() - 1L), Stream.of(after))
                                .toList()));
            case Alteration.Move move -> schema.moveFirst(name(move.path()));
            case Alteration.AllowNulls(List<String> path) -> schema.makeColumnOptional(name(path));
            case Alteration.Comment(List<String> path, String text) -> schema.updateColumnDoc(name(path), text);
            case Alteration.Default(String column, String sql)
            when sql != null -> set.put(Definitions.defaultKey(field(List.of(column))), sql);
            case Alteration.Default none -> removed.add(Definitions.defaultKey(field(List.of(none.column()))));
        }
    }

    private void widen(List<String> path, DataType type) {
        NestedField field = field(path);
        NestedField widened = NestedField.from(field)
                .ofType(ColumnTypes.stored(type, () -> 0))
                .build();
        schema.updateColumn(name(path), widened.type().asPrimitiveType());
        removed.add(Definitions.lengthKey(field));
        set.put(Definitions.typeKey(field), type.typeName());
    }

    private NestedField field(List<String> path) {
        return Optional.ofNullable(old.caseInsensitiveFindField(String.join(".", path)))
                .orElseThrow(() -> new PintailException(
                        ErrorCode.UNKNOWN_COLUMN, "The table has no column " + String.join(".", path)));
    }

    private String name(List<String> path) {
        return old.findColumnName(field(path).fieldId());
    }
}
