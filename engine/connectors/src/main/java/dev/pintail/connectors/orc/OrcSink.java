package dev.pintail.connectors.orc;

import dev.pintail.connectors.decoded.FileWriter;
import dev.pintail.connectors.decoded.SparkTypes;
import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.RowSinkFormat;
import dev.pintail.connectors.format.RowWriter;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.StructType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Writes ORC, with Spark's types and options. */
public final class OrcSink implements RowSinkFormat {
    private final String codec;

    public OrcSink(Map<String, String> given) {
        String compression = Options.ofWrite("writing ORC", given, List.of("compression"))
                .choice("compression", "zstd", "snappy", "zlib", "lz4", "lzo", "none", "uncompressed");
        this.codec = compression.equals("uncompressed") ? "none" : compression;
    }

    @Override
    public boolean holds(DataType type) {
        return Schemas.within(type).allMatch(SparkTypes::isStored);
    }

    @Override
    public RowWriter open(List<Field> schema, Path file) {
        return new FileWriter(file, bytes -> OrcEncoder.open(new StructType(schema), codec, bytes));
    }

    @Override
    public String extension() {
        return (codec.equals("none") ? "" : "." + codec) + ".orc";
    }
}
