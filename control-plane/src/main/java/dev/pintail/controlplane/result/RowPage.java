package dev.pintail.controlplane.result;

import dev.pintail.protocol.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some of a result's rows, for people to read.
 *
 * @param rows each value as Spark casts it to a string, so that a reader whose numbers are doubles loses no digit. One
 *     of over 1,000 characters is cut there, and ends with an ellipsis
 * @param total how many rows the result has
 */
public record RowPage(List<Field> schema, List<List<@Nullable String>> rows, long total) {}
