package dev.pintail.planner.analysis;

import dev.pintail.protocol.type.CalendarIntervalType;
import dev.pintail.protocol.type.CodedType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.IntervalFields;
import dev.pintail.protocol.type.NanoTimestampType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.TimeType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The calls about time that Spark rewrites, or fills with defaults, before it names a column after them. */
final class TimeNames {
    private static final int TIMESTAMP_FIELDS = 6;

    private TimeNames() {}

    /** The name, if it is not the call as it was written. */
    static Optional<String> of(String function, List<String> parts, List<DataType> types) {
        return Optional.ofNullable(
                switch (function) {
                    case "time" -> parts.getFirst();
                    case "try_to_time" -> CallNames.plain(function, List.of(CallNames.plain("to_time", parts)));
                    case "current_time" -> parts.isEmpty() ? "current_time(6)" : null;
                    case "current_timestamp", "localtimestamp" -> function + "()";
                    case "now" -> parts.isEmpty() || parts.equals(List.of("6")) ? "now()" : "current_timestamp()";
                    case "try_make_timestamp_ntz" ->
                        parts.size() < TIMESTAMP_FIELDS
                                ? CallNames.plain(function, List.of(CallNames.plain("make_timestamp_ntz", parts)))
                                : null;
                    case "make_timestamp_ltz", "try_make_timestamp_ltz" ->
                        parts.size() < TIMESTAMP_FIELDS ? CallNames.plain("make_timestamp", parts) : null;
                    case "make_interval", "try_make_interval" ->
                        CallNames.plain(function, CallNames.filled(parts, 7, "0", "0", "0", "0", "0", "0", "0.000000"));
                    case "to_char", "to_varchar" ->
                        isMoment(types.getFirst()) ? CallNames.plain("date_format", parts) : null;
                    case "time_bucket" ->
                        CallNames.plain(
                                function,
                                CallNames.filled(
                                        parts,
                                        3,
                                        (types.contains(Primitive.TIMESTAMP_NTZ) ? "TIMESTAMP_NTZ" : "TIMESTAMP")
                                                + " '1970-01-01 00:00:00'"));
                    case "+", "-", "*", "/" -> parts.size() == 2 ? arithmetic(function, parts, types) : null;
                    default -> null;
                });
    }

    private static @Nullable String arithmetic(String operator, List<String> parts, List<DataType> types) {
        int calendar = types.indexOf(CalendarIntervalType.INTERVAL);
        if (operator.equals("*") || operator.equals("/")) {
            return calendar < 0
                    ? null
                    : CallNames.plain(
                            operator.equals("*") ? "multiply_interval" : "divide_interval",
                            calendar == 0 ? parts : parts.reversed());
        }
        if (operator.equals("-") && types.stream().anyMatch(TimeType.class::isInstance)) {
            return String.join(" - ", parts);
        }
        if (moves(types.getFirst(), types.getLast(), operator)) {
            return String.join(" " + operator + " ", parts);
        }
        return moves(types.getLast(), types.getFirst(), operator) ? String.join(" + ", parts.reversed()) : null;
    }

    private static boolean moves(DataType moment, DataType amount, String operator) {
        if (amount == CalendarIntervalType.INTERVAL) {
            return isMoment(moment) || moment == Primitive.STRING;
        }
        return moment instanceof CodedType
                && isMoment(moment)
                && (IntervalFields.of(amount).isPresent() || (amount == Primitive.VOID && operator.equals("+")));
    }

    private static boolean isMoment(DataType type) {
        return type == Primitive.DATE
                || type == Primitive.TIMESTAMP
                || type == Primitive.TIMESTAMP_NTZ
                || type instanceof TimeType
                || type instanceof NanoTimestampType;
    }
}
