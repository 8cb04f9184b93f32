package dev.pintail.planner.analysis;

import dev.pintail.protocol.dag.Expression;

/** Tells apart what a name stands for if no column has it. */
final class Fallbacks {
    private Fallbacks() {}

    /**
     * Whether it is a function that needs no brackets, such as {@code current_date}. That comes before an earlier output's alias,
     * an outer column and a parameter, whereas a variable comes after them.
     */
    static boolean isKeyword(Expression.Column column) {
        return column.name().size() == 1
                && (isGroupingId(column)
                        || (column.otherwise() instanceof Expression.Call call
                                && call.arguments().isEmpty()
                                && column.name().getFirst().equalsIgnoreCase(call.function())));
    }

    static boolean isGroupingId(Expression.Column column) {
        return column.name().size() == 1 && column.name().getFirst().equalsIgnoreCase("grouping__id");
    }
}
