package dev.pintail.connectors.parquet;

import static java.util.Objects.requireNonNull;

import dev.pintail.protocol.type.Field;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;

/** A top-level column, whose values are in each row group's chunks from {@code firstLeaf} up to {@code endLeaf}. */
record ParquetColumn(Field field, SchemaElement element, int firstLeaf, int endLeaf) {
    List<ColumnChunk> chunks(RowGroup group) {
        return requireNonNull(group.getColumns()).subList(firstLeaf, endLeaf);
    }

    /** Names match whatever their case, as in Spark. */
    boolean isNamed(String name) {
        return field.name().equalsIgnoreCase(name);
    }
}
