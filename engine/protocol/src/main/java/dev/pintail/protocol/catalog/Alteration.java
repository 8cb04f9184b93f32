package dev.pintail.protocol.catalog;

import dev.pintail.protocol.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A change to a table's definition that leaves its files as they are. A path names a column, or a field within one. */
public sealed interface Alteration {
    /** Sets properties, and removes others. */
    record Properties(Map<String, String> set, Set<String> removed) implements Alteration {
        public Map<String, String> applyTo(Map<String, String> old) {
            Map<String, String> all = new TreeMap<>(old);
            all.keySet().removeAll(removed);
            all.putAll(set);
            return all;
        }
    }

    /** Gives a column another name. */
    record Rename(List<String> path, String name) implements Alteration {}

    /** Drops a column. */
    record Drop(List<String> path) implements Alteration {}

    /** Gives a column a type that holds all the values of its old one. */
    record Widen(List<String> path, DataType type) implements Alteration {}

    /** Puts a column after another, or else first. */
    record Move(List<String> path, @Nullable String after) implements Alteration {}

    /** Lets a column hold nulls. */
    record AllowNulls(List<String> path) implements Alteration {}

    /** Sets a column's comment. */
    record Comment(List<String> path, String text) implements Alteration {}

    /** Sets or removes the SQL of a column's default. */
    record Default(String column, @Nullable String sql) implements Alteration {}
}
