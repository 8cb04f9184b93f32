package dev.pintail.connectors.avro;

import dev.pintail.connectors.decoded.FileWriter;
import dev.pintail.connectors.decoded.SparkTypes;
import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.RowSinkFormat;
import dev.pintail.connectors.format.RowWriter;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes Avro, with Spark's types and options. */
public final class AvroSink implements RowSinkFormat {
    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_]*");

    private final String codec;
    private final String name;
    private final String namespace;

    public AvroSink(Map<String, String> given) {
        Options options =
                Options.ofWrite("writing Avro", given, List.of("compression", "recordName", "recordNamespace"));
        String compression =
                options.choice("compression", "snappy", "deflate", "bzip2", "xz", "zstandard", "uncompressed");
        this.codec = compression.equals("uncompressed") ? "null" : compression;
        this.name = options.text("recordName").orElse("topLevelRecord");
        this.namespace = options.text("recordNamespace").orElse("");
        checkName(name);
        if (!namespace.isEmpty()) {
            Stream.of(namespace.split("\\.", -1)).forEach(AvroSink::checkName);
        }
    }

    @Override
    public boolean holds(DataType type) {
        return Schemas.within(type).allMatch(part -> !(part instanceof MapType map) || map.key() == Primitive.STRING)
                && Schemas.within(type).allMatch(part -> part == Primitive.VOID || SparkTypes.isStored(part));
    }

    @Override
    public RowWriter open(List<Field> schema, Path file) {
        Schemas.within(new StructType(schema))
                .flatMap(type -> type instanceof StructType struct ? struct.fields().stream() : Stream.empty())
                .forEach(field -> checkName(field.name()));
        return new FileWriter(file, bytes -> AvroEncoder.open(new StructType(schema), name, namespace, codec, bytes));
    }

    @Override
    public String extension() {
        return (codec.equals("null") ? "" : "." + codec) + ".avro";
    }

    private static void checkName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "Avro cannot have the name '" + name
                            + "'. Use letters, digits and '_', and do not start with a digit");
        }
    }
}
