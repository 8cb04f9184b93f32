package dev.pintail.sdk.encoding;

import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.StructType;
import java.util.List;

/** A schema as one string. */
final class SchemaText {
    private SchemaText() {}

    static String print(List<Field> schema) {
        return schema.isEmpty() ? "" : new StructType(schema).typeName();
    }

    static List<Field> parse(String text) {
        return text.isEmpty() ? List.of() : ((StructType) DataType.parse(text)).fields();
    }
}
