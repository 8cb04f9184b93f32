package dev.pintail.e2e.answers;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an engine made of a statement. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface Answer {
    /** A table, with each value as Spark casts it to a string. */
    record Rows(List<Column> columns, List<List<@Nullable String>> rows) implements Answer {}

    /** The statement has no rows. Later ones of its session need these definitions. */
    record Defined(List<String> definitions) implements Answer {}

    /** The statement failed, with the engine's own name for the error. */
    record Failed(String condition, String message) implements Answer {}

    /** A column's name, and Spark's name for its type. */
    record Column(String name, String type) {}
}
