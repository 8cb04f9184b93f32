package dev.pintail.connectors.parquet;

import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.format.SinkFormat;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Writes Parquet. */
public final class ParquetSink implements SinkFormat {
    private final String compression;

    public ParquetSink(Map<String, String> options) {
        compression = Options.ofWrite("writing Parquet", options, List.of("compression"))
                .choice("compression", "snappy", "zstd", "gzip", "none", "uncompressed")
                .replace("none", "uncompressed");
    }

    @Override
    public boolean holds(DataType type) {
        return Schemas.isStorable(type);
    }

    @Override
    public String select(List<Field> schema, IntFunction<String> value) {
        return Selects.named(schema, value);
    }

    @Override
    public String copyOptions(List<Field> schema) {
        // The kernel's dictionaries take -0.0 and 0.0 for one value, and cannot be turned off for one column alone.
        boolean floats = schema.stream()
                .flatMap(column -> Schemas.within(column.type()))
                .anyMatch(type -> type == Primitive.FLOAT || type == Primitive.DOUBLE);
        return "FORMAT parquet, COMPRESSION " + KernelSql.string(compression)
                + (floats ? ", DICTIONARY_SIZE_LIMIT 0" : "");
    }

    @Override
    public String extension() {
        return switch (compression) {
            case "uncompressed" -> ".parquet";
            case "gzip" -> ".gz.parquet";
            default -> "." + compression + ".parquet";
        };
    }
}
