package dev.pintail.e2e.random;

import java.util.List;

/**
 * A query. No two columns of a whole statement share a name, so none needs a qualifier.
 *
 * @param rows the most that it can have
 */
record Relation(String sql, List<Value> columns, long rows) {
    String from() {
        return "(" + sql + ")";
    }
}
