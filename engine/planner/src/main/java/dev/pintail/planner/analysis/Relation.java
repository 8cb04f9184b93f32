package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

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
}
