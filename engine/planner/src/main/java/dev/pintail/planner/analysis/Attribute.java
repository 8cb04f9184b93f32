package dev.pintail.planner.analysis;

import org.apache.calcite.rex.RexNode;

/**
 * A name for a column of a relation.
 *
 * @param table the name that qualifies it, or the empty string
 * @param hidden whether it is reached only when qualified, as are the columns that a USING join merged
 */
record Attribute(String table, String name, RexNode value, boolean hidden) {
    Attribute withValue(RexNode other) {
        return new Attribute(table, name, other, hidden);
    }
}
