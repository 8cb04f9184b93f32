package dev.pintail.tables.read;

import dev.pintail.connectors.iceberg.TableLayout;
import dev.pintail.connectors.parquet.NumberedField;
import dev.pintail.protocol.catalog.TableSources;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.tables.schema.ColumnTypes;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.NameMappingParser;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a read gives.
 *
 * @param hasRowIds whether a row's file and position follow the table's own
 */
record TableShape(Schema schema, TableLayout layout, boolean hasRowIds) {
    TableShape(Table table, Schema schema, boolean hasRowIds) {
        this(schema, new TableLayout(ColumnTypes.fields(schema, table.properties()), names(table)), hasRowIds);
    }

    List<Field> fields() {
        Stream<Field> rowIds = Stream.of(
                new Field(TableSources.FILE, Primitive.STRING), new Field(TableSources.POSITION, Primitive.BIGINT));
        return Stream.concat(
                        layout.fields().stream().map(field -> new Field(field.name(), field.type())),
                        rowIds.filter(_ -> hasRowIds))
                .toList();
    }

    private static List<TableLayout.MappedName> names(Table table) {
        String mapping = table.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
        return mapping == null
                ? List.of()
                : names(NameMappingParser.fromJson(mapping).asMappedFields());
    }

    private static List<TableLayout.MappedName> names(@Nullable MappedFields mapped) {
        return mapped == null
                ? List.of()
                : mapped.fields().stream()
                        .map(field -> new TableLayout.MappedName(
                                Objects.requireNonNullElse(field.id(), NumberedField.NO_ID),
                                field.names().stream().sorted().toList(),
                                names(field.nestedMapping())))
                        .toList();
    }
}
