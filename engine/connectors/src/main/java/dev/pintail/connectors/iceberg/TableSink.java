package dev.pintail.connectors.iceberg;

import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.format.SinkFormat;
import dev.pintail.connectors.parquet.NumberedField;
import dev.pintail.connectors.parquet.ParquetSink;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Writes a table's data files: Parquet with field ids. */
public final class TableSink implements SinkFormat {
    private final List<NumberedField> fields;
    private final ParquetSink parquet = new ParquetSink(Map.of("compression", "zstd"));

    public TableSink(Map<String, String> options) {
        this.fields = TableLayout.of(options).fields();
    }

    @Override
    public boolean holds(DataType type) {
        return true;
    }

    @Override
    public String select(List<Field> schema, IntFunction<String> value) {
        return Selects.named(
                schema,
                column -> KernelSql.cast(value.apply(column), fields.get(column).type()));
    }

    @Override
    public String copyOptions(List<Field> schema) {
        return parquet.copyOptions(schema) + ", FIELD_IDS {" + ids(fields) + "}";
    }

    @Override
    public String extension() {
        return parquet.extension();
    }

    private static String ids(List<NumberedField> fields) {
        return fields.stream()
                .map(field -> KernelSql.string(field.name()) + ": "
                        + (field.parts().isEmpty()
                                ? field.id()
                                : "{__duckdb_field_id: " + field.id() + ", " + ids(field.parts()) + "}"))
                .collect(Collectors.joining(", "));
    }
}
