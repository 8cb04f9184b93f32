package dev.pintail.connectors.parquet;

import static java.util.Objects.requireNonNull;

import dev.pintail.connectors.format.Schemas;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.StructType;
import dev.pintail.storage.Location;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/** Gives a file's columns the types that Spark gives them, with the format's rules for older lists and maps. */
final class ParquetSchema {
    private final Location file;
    private final Iterator<SchemaElement> elements;

    ParquetSchema(Location file, List<SchemaElement> depthFirst) {
        this.file = file;
        this.elements = depthFirst.iterator();
    }

    List<ParquetColumn> columns() {
        List<ParquetColumn> columns = new ArrayList<>();
        int leaf = 0;
        for (Tree column : tree(0).children()) {
            columns.add(new ParquetColumn(field(column), column.element(), leaf, leaf + column.leaves()));
            leaf += column.leaves();
        }
        if (columns.isEmpty()) {
            throw unsupported("no columns");
        }
        Schemas.badName(columns.stream().map(ParquetColumn::field).toList()).ifPresent(problem -> {
            throw unsupported(problem);
        });
        return columns;
    }

    private Tree tree(int depth) {
        if (depth > Schemas.MAX_DEPTH) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED, file + " has types nested over " + Schemas.MAX_DEPTH + " deep");
        }
        SchemaElement element = elements.next();
        return new Tree(
                element,
                IntStream.range(0, element.getNum_children())
                        .mapToObj(_ -> tree(depth + 1))
                        .toList());
    }

    private Field field(Tree tree) {
        DataType type = type(tree);
        boolean repeated = tree.element().getRepetition_type() == FieldRepetitionType.REPEATED;
        return new Field(tree.name(), repeated ? new ArrayType(type) : type);
    }

    private DataType type(Tree tree) {
        SchemaElement element = tree.element();
        if (tree.children().isEmpty()) {
            return LeafTypes.of(element).orElseThrow(() -> unsupportedType(tree));
        }
        LogicalType logical = LeafTypes.annotation(element);
        ConvertedType converted = element.getConverted_type();
        Tree repeated = tree.children().getFirst();
        if (logical.isSetLIST() || converted == ConvertedType.LIST) {
            return new ArrayType(
                    isElement(repeated, tree)
                            ? type(repeated)
                            : field(repeated.children().getFirst()).type());
        }
        if (logical.isSetMAP() || converted == ConvertedType.MAP || converted == ConvertedType.MAP_KEY_VALUE) {
            if (repeated.children().size() != 2) {
                throw unsupportedType(tree);
            }
            return new MapType(
                    field(repeated.children().getFirst()).type(),
                    field(repeated.children().getLast()).type());
        }
        if (logical.isSet()) {
            throw unsupportedType(tree);
        }
        if (tree.children().size() == 1 && element.getRepetition_type() == FieldRepetitionType.REPEATED) {
            // The kernel takes the struct for a wrapper, and gives a list of its one field.
            throw unsupported("a list of structs with the one field '" + repeated.name() + "' in the legacy layout");
        }
        return new StructType(tree.children().stream().map(this::field).toList());
    }

    /** Whether a list's repeated level is itself the element, as older writers have it, and not a wrapper. */
    private static boolean isElement(Tree repeated, Tree list) {
        return repeated.children().size() != 1
                || repeated.name().equals("array")
                || repeated.name().equals(list.name() + "_tuple");
    }

    private PintailException unsupportedType(Tree tree) {
        SchemaElement element = tree.element();
        Object type =
                element.getLogicalType() != null ? element.getLogicalType().getSetField() : element.getConverted_type();
        return unsupported("the column '" + tree.name() + "' of the Parquet type " + type);
    }

    private PintailException unsupported(String what) {
        return new PintailException(ErrorCode.UNSUPPORTED, file + " has " + what + ", which is not supported");
    }

    private record Tree(SchemaElement element, List<Tree> children) {
        String name() {
            return requireNonNull(element.getName());
        }

        int leaves() {
            return children.isEmpty()
                    ? 1
                    : children.stream().mapToInt(Tree::leaves).sum();
        }
    }
}
