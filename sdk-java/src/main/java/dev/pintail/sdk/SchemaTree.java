package dev.pintail.sdk;

import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.StructType;
import java.util.List;

/** A schema as Spark prints it. */
final class SchemaTree {
    private final StringBuilder text = new StringBuilder("root\n");

    private SchemaTree() {}

    static String of(List<Field> schema) {
        SchemaTree tree = new SchemaTree();
        tree.add(" |", schema);
        return tree.text.toString();
    }

    private void add(String indent, List<Field> fields) {
        fields.forEach(field -> add(indent, field.name(), field.type(), " (nullable = true)"));
    }

    private void add(String indent, String name, DataType type, String note) {
        text.append(indent)
                .append("-- ")
                .append(TextTable.printable(name))
                .append(": ")
                .append(word(type))
                .append(note)
                .append('\n');
        String deeper = indent + "    |";
        if (type instanceof StructType struct) {
            add(deeper, struct.fields());
        } else if (type instanceof ArrayType array) {
            add(deeper, "element", array.element(), " (containsNull = true)");
        } else if (type instanceof MapType map) {
            add(deeper, "key", map.key(), "");
            add(deeper, "value", map.value(), " (valueContainsNull = true)");
        }
    }

    private static String word(DataType type) {
        String name = type.typeName().split("<", 2)[0];
        return switch (name) {
            case "tinyint" -> "byte";
            case "smallint" -> "short";
            case "int" -> "integer";
            case "bigint" -> "long";
            default -> name;
        };
    }
}
