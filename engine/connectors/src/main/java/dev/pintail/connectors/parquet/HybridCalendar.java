package dev.pintail.connectors.parquet;

import dev.pintail.connectors.format.Schemas;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.ValueRange;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.CodedType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.apache.parquet.format.KeyValue;

/**
 * Spark 2 counted early days by the Julian calendar, and early times by other zone offsets, so that today the same
 * numbers mean other dates. Such values are refused when a task meets them.
 */
final class HybridCalendar {
    private static final LocalDate FIRST_SAFE_DATE = LocalDate.of(1582, 10, 15);
    private static final LocalDate FIRST_SAFE_TIMESTAMP = LocalDate.of(1900, 1, 1);

    private HybridCalendar() {}

    /** The types that a file holds in the hybrid calendar, going by the marks that Spark leaves in a footer. */
    static Set<DataType> typesIn(Footer footer) {
        Map<String, String> marks = new HashMap<>();
        for (KeyValue mark :
                Objects.requireNonNullElse(footer.metadata().getKey_value_metadata(), List.<KeyValue>of())) {
            marks.put(mark.getKey(), Objects.requireNonNullElse(mark.getValue(), ""));
        }
        // The oldest releases left their schema but not their version.
        String version = marks.getOrDefault(
                "org.apache.spark.version", marks.containsKey("org.apache.spark.sql.parquet.row.metadata") ? "2." : "");
        if (version.startsWith("2.") || marks.containsKey("org.apache.spark.legacyDateTime")) {
            return Set.of(Primitive.DATE, Primitive.TIMESTAMP);
        }
        return version.startsWith("3.0.") || marks.containsKey("org.apache.spark.legacyINT96")
                ? Set.of(Primitive.TIMESTAMP)
                : Set.of();
    }

    /** Whether a row group's column may hold an early value, in which case its bounds mean nothing either. */
    static boolean mayAffect(ParquetFile.Group group, int column, DataType type) {
        ValueRange range = group.chunks().get(column).range();
        BigDecimal least = range == null ? null : range.min();
        return !group.hybridTypes().isEmpty()
                && Schemas.within(type).anyMatch(group.hybridTypes()::contains)
                && (least == null || least.longValue() < FIRST_SAFE_DATE.toEpochDay());
    }

    /** A kernel expression for a column's value that fails the task if the value is early. */
    static String checked(String value, Field column, String file) {
        String problem = ("The column '%s' has a date before %s or a timestamp before %s, and %s is in Spark 2's"
                        + " hybrid calendar, which is not supported for these. Rewrite it with Spark 3.1 or later,"
                        + " with the rebase modes for writing set to CORRECTED")
                .formatted(column.name(), FIRST_SAFE_DATE, FIRST_SAFE_TIMESTAMP, file);
        return "CASE WHEN %s THEN %s ELSE %s END"
                .formatted(
                        isEarly(value, column.type(), 0),
                        KernelSql.raise(ErrorCode.UNSUPPORTED, KernelSql.string(problem)),
                        value);
    }

    private static String isEarly(String value, DataType type, int depth) {
        String item = "item" + depth;
        BiFunction<String, DataType, String> any =
                (list, element) -> "list_contains(list_transform(%s, lambda %s: %s), true)"
                        .formatted(list, item, isEarly(item, element, depth + 1));
        return switch (type) {
            case Primitive.DATE -> value + " < DATE '" + FIRST_SAFE_DATE + "'";
            case Primitive.TIMESTAMP -> "epoch_us(" + value + ") < epoch_us(DATE '" + FIRST_SAFE_TIMESTAMP + "')";
            case ArrayType array -> any.apply(value, array.element());
            case MapType map ->
                any.apply("map_keys(" + value + ")", map.key()) + " OR "
                        + any.apply("map_values(" + value + ")", map.value());
            case StructType struct ->
                struct.fields().stream()
                        .map(field -> isEarly(value + "[" + KernelSql.string(field.name()) + "]", field.type(), depth))
                        .collect(Collectors.joining(" OR "));
            case Primitive _, DecimalType _, CodedType _ -> "false";
        };
    }
}
