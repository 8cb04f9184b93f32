package dev.pintail.connectors.iceberg;

import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.parquet.NumberedField;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Reads a table's columns from one file, whose own may since have been renamed, moved, widened, added or dropped.
 *
 * @param stored the file's columns
 * @param constants as in {@link FileNotes}
 */
record Projection(List<NumberedField> stored, Map<Integer, String> constants) {
    /** The kernel's expression for a column, given the name that the file has in the query. */
    String column(String file, NumberedField wanted) {
        return part(stored, wanted, 0, found -> file + "." + KernelSql.identifier(found.name()));
    }

    private String part(
            List<NumberedField> among, NumberedField wanted, int depth, Function<NumberedField, String> access) {
        return KernelSql.cast(
                NumberedField.find(among, wanted.id())
                        .map(found -> reshaped(access.apply(found), found, wanted, depth))
                        .orElseGet(() -> constants.getOrDefault(wanted.id(), "NULL")),
                wanted.type());
    }

    private String reshaped(String value, NumberedField found, NumberedField wanted, int depth) {
        if (hasSameParts(found, wanted)) {
            return value;
        }
        String item = "item" + depth;
        return switch (wanted.type()) {
            case StructType _ ->
                "CASE WHEN " + value + " IS NOT NULL THEN " + struct(value, found, wanted, depth) + " END";
            case ArrayType _ ->
                "list_transform(%s, lambda %s: %s)"
                        .formatted(
                                value, item, part(found.parts(), wanted.parts().getFirst(), depth + 1, _ -> item));
            case MapType _ ->
                "map_from_entries(list_transform(map_entries(%s), lambda %s: %s))"
                        .formatted(value, item, struct(item, found, wanted, depth + 1));
            default ->
                throw new PintailException(
                        ErrorCode.UNSUPPORTED,
                        "The column '%s' is %s in its table, but %s in a data file"
                                .formatted(
                                        wanted.name(),
                                        wanted.type().typeName(),
                                        found.type().typeName()));
        };
    }

    private String struct(String value, NumberedField found, NumberedField wanted, int depth) {
        return "struct_pack("
                + Selects.list(
                        wanted.parts().size(),
                        i -> KernelSql.identifier(wanted.parts().get(i).name()) + " := "
                                + part(
                                        found.parts(),
                                        wanted.parts().get(i),
                                        depth,
                                        field -> "struct_extract(" + value + ", " + KernelSql.string(field.name())
                                                + ")"))
                + ")";
    }

    /** Whether a cast is all that is needed. Casting bytes would spell them out instead of decoding them. */
    private static boolean hasSameParts(NumberedField found, NumberedField wanted) {
        return (found.type() != Primitive.BINARY || wanted.type() == Primitive.BINARY)
                && found.parts().size() == wanted.parts().size()
                && IntStream.range(0, found.parts().size()).allMatch(i -> {
                    NumberedField one = found.parts().get(i);
                    NumberedField other = wanted.parts().get(i);
                    return one.id() == other.id() && one.name().equals(other.name()) && hasSameParts(one, other);
                });
    }
}
