package dev.pintail.planner.analysis;

import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A name for a column of a relation.
 *
 * @param table the name that qualifies it, or the empty string
 * @param hidden whether it is reached only when qualified, as are the columns that a USING join merged
 */
record Attribute(
        String table,
        String name,
        RexNode value,
        boolean hidden,
        @Nullable Trail trail) {
    /** A column that is new. */
    Attribute(String table, String name, RexNode value) {
        this(table, name, value, false, null);
    }

    Attribute withValue(RexNode other) {
        return new Attribute(table, name, other, hidden, trail);
    }

    /** The same column, shown under this name. */
    Attribute as(String otherTable, String otherName) {
        return new Attribute(otherTable, otherName, value, false, trail);
    }

    Attribute hide() {
        return new Attribute(table, name, value, true, trail);
    }
}
