package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.protocol.catalog.QualifiedName;
import dev.pintail.protocol.catalog.TableColumn;
import dev.pintail.protocol.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/**
 * Algebra, and the names of its columns.
 *
 * @param dropped columns that earlier selects left out, by which a DataFrame can still be filtered and sorted
 */
record Relation(RelNode node, Names names, Names dropped) {
    Relation(RelNode node, Names names) {
        this(node, names, Names.NONE);
    }

    /** Names new columns, in order. */
    static Relation of(RelNode node, String table, List<String> columns) {
        return of(
                node,
                IntStream.range(0, columns.size())
                        .mapToObj(i -> new Attribute(table, columns.get(i), Scalars.column(node, i)))
                        .toList());
    }

    /** Gives the node's columns these attributes' names, in order. */
    static Relation of(RelNode node, List<Attribute> columns) {
        return new Relation(
                node,
                new Names(IntStream.range(0, columns.size())
                        .mapToObj(i -> columns.get(i).withValue(Scalars.column(node, i)))
                        .toList()));
    }

    /**
     * Makes one column of those of the first columns whose sources have the same name and value, and pass the test, so that the
     * name is not ambiguous.
     */
    Relation withTwinsOf(List<Attribute> sources, Predicate<Attribute> test) {
        Map<List<Object>, RexNode> first = new HashMap<>();
        List<Attribute> columns = new ArrayList<>(names.attributes());
        for (int i = 0; i < sources.size(); i++) {
            Attribute source = sources.get(i);
            Attribute column = columns.get(i);
            if (test.test(source)) {
                List<Object> identity = List.of(source.name().toLowerCase(Locale.ROOT), source.value());
                columns.set(i, column.withValue(first.computeIfAbsent(identity, _ -> column.value())));
            }
        }
        return new Relation(node, new Names(columns), dropped);
    }

    Relation withNode(RelNode other) {
        return new Relation(other, names, dropped);
    }

    /** Other rows of the columns that {@code *} gives. */
    Relation withRows(RelNode other) {
        return of(other, names.visible());
    }

    List<String> columnNames() {
        return names.visible().stream().map(Attribute::name).toList();
    }

    /** The algebra for just the columns that {@code *} gives. */
    RelNode visible() {
        return Relations.project(
                node, names.visible().stream().map(Attribute::value).toList());
    }

    /** The visible columns, as those of a table in the catalogue. */
    Relation as(QualifiedName table, List<TableColumn> declared) {
        Map<Field, TableColumn> byField = new HashMap<>();
        declared.forEach(column -> byField.put(column.field(), column));
        return of(
                visible(),
                names.visible().stream()
                        .map(column -> column.in(table)
                                .declaredAs(byField.get(column.definition().field())))
                        .toList());
    }
}
