package dev.pintail.planner.analysis;

import dev.pintail.protocol.dag.Expression;
import java.util.Locale;
import java.util.Set;

/** Tells apart what a name stands for if no column has it. */
final class Fallbacks {
    private static final Set<String> KEYWORDS = Set.of(
            "current_date",
            "current_timestamp",
            "current_time",
            "localtime",
            "current_user",
            "session_user",
            "user",
            "current_path");

    private Fallbacks() {}

    /**
     * Whether it is a function that needs no brackets, such as {@code current_date}. That comes before an earlier output's alias,
     * an outer column and a parameter, whereas a variable comes after them.
     */
    static boolean isKeyword(Expression.Column column) {
        return isGroupingId(column)
                || (column.otherwise() != null
                        && column.name().size() == 1
                        && KEYWORDS.contains(column.name().getFirst().toLowerCase(Locale.ROOT)));
    }

    static boolean isGroupingId(Expression.Column column) {
        return column.name().size() == 1 && column.name().getFirst().equalsIgnoreCase("grouping__id");
    }
}
