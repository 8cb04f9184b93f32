package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Types;
import dev.pintail.protocol.catalog.QualifiedName;
import dev.pintail.protocol.catalog.TableColumn;
import dev.pintail.protocol.type.Field;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A name for a column of a relation.
 *
 * @param schema that of its table, if that is in the catalogue and has no alias, or else the empty string
 * @param table the name that qualifies it, or the empty string
 * @param hidden whether it is reached only when qualified, as are the columns that a USING join merged
 * @param declared the column of a table or a view that it is, under whatever name
 */
record Attribute(
        String schema,
        String table,
        String name,
        RexNode value,
        boolean hidden,
        @Nullable Trail trail,
        @Nullable TableColumn declared) {
    /** A column that is new. */
    Attribute(String table, String name, RexNode value) {
        this("", table, name, value, false, null, null);
    }

    Attribute withValue(RexNode other) {
        return new Attribute(schema, table, name, other, hidden, trail, declared);
    }

    /** The same column, shown under this name. */
    Attribute as(String otherTable, String otherName) {
        return new Attribute(
                otherTable.equals(table) ? schema : "", otherTable, otherName, value, false, trail, declared);
    }

    /** The name, after all that qualifies it. */
    String qualifiedName() {
        return Stream.of(schema.isEmpty() ? "" : QualifiedName.CATALOG, schema, table)
                .filter(part -> !part.isEmpty())
                .map(part -> part + ".")
                .collect(Collectors.joining("", "", name));
    }

    Attribute hide() {
        return new Attribute(schema, table, name, value, true, trail, declared);
    }

    Attribute in(QualifiedName stored) {
        return new Attribute(stored.schema(), stored.name(), name, value, false, trail, declared);
    }

    /** Whether these parts of a name are its table's, perhaps after its schema's and the catalogue's. */
    boolean isIn(List<String> qualifier) {
        List<String> whole = schema.isEmpty() ? List.of(table) : List.of(QualifiedName.CATALOG, schema, table);
        return qualifier.size() <= whole.size()
                && IntStream.range(0, qualifier.size())
                        .allMatch(i -> qualifier
                                .reversed()
                                .get(i)
                                .equalsIgnoreCase(whole.reversed().get(i)));
    }

    Attribute declaredAs(@Nullable TableColumn column) {
        return new Attribute(schema, table, name, value, hidden, trail, column);
    }

    /** As a new table or view would declare it. It keeps its comment, length and default, as in Spark. */
    TableColumn definition() {
        TableColumn column = TableColumn.of(new Field(name, Types.of(value)));
        return declared == null || !declared.type().equals(column.type())
                ? column
                : column.withComment(declared.comment())
                        .withLength(declared.length())
                        .withDefault(declared.byDefault());
    }
}
