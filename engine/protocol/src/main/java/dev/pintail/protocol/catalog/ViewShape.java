package dev.pintail.protocol.catalog;

import java.util.List;

/**
 * The columns that a view was made with, and how it keeps to them.
 *
 * @param queryColumns the name that its query gave each of them
 */
public record ViewShape(List<TableColumn> columns, List<String> queryColumns, Binding binding) {
    /** What a view does when its query's columns have changed. */
    public enum Binding {
        /** Takes only a type that widens to its own. */
        BINDING,
        /** Casts to its own types. */
        COMPENSATION,
        /** Takes the query's types. */
        TYPE_EVOLUTION,
        /** Takes the query's columns. */
        EVOLUTION;

        public String sql() {
            return name().replace('_', ' ');
        }
    }

    /** Whether its present columns may differ from these. */
    public boolean evolves() {
        return binding == Binding.EVOLUTION || binding == Binding.TYPE_EVOLUTION;
    }
}
