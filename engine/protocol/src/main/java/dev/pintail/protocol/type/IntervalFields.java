package dev.pintail.protocol.type;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The fields of an interval type, as in {@code HOUR TO SECOND}. A value is held as a count: of months, of days if its
 * only field is the day, and otherwise of microseconds.
 */
public record IntervalFields(Unit first, Unit last) {
    private static final int MICROSECOND_DIGITS = 6;
    private static final Map<DataType, IntervalFields> BY_TYPE = byType();

    /** A field, from the largest to the smallest. */
    public enum Unit {
        YEAR(12, ""),
        MONTH(1, "-"),
        DAY(86_400_000_000L, ""),
        HOUR(3_600_000_000L, " "),
        MINUTE(60_000_000, ":"),
        SECOND(1_000_000, ":");

        private final long size;
        private final String separator;

        Unit(long size, String separator) {
            this.size = size;
            this.separator = separator;
        }

        /** Its length in months or in microseconds. */
        public long size() {
            return size;
        }

        /** What stands between it and the field before. */
        public String separator() {
            return separator;
        }

        public boolean countsMonths() {
            return this == YEAR || this == MONTH;
        }
    }

    public IntervalFields {
        if (first.countsMonths() != last.countsMonths() || first.compareTo(last) > 0) {
            throw new PintailException(ErrorCode.TYPE_MISMATCH, "There is no interval from " + first + " to " + last);
        }
    }

    /** The fields of a type, if it is an interval. */
    public static Optional<IntervalFields> of(DataType type) {
        return Optional.ofNullable(BY_TYPE.get(type));
    }

    public Primitive type() {
        return (Primitive) DataType.parse("interval " + keywords());
    }

    public List<Unit> units() {
        return List.copyOf(EnumSet.range(first, last));
    }

    /** The months or microseconds that a count of one stands for. */
    public long step() {
        return last == Unit.DAY ? Unit.DAY.size : 1;
    }

    /** The fields that cover these and the others. Months and days have none in common. */
    public Optional<IntervalFields> with(IntervalFields other) {
        List<Unit> ends = List.of(first, last, other.first, other.last);
        return first.countsMonths() == other.first.countsMonths()
                ? Optional.of(new IntervalFields(Collections.min(ends), Collections.max(ends)))
                : Optional.empty();
    }

    /** The fields as SQL names them. */
    public String keywords() {
        return first == last ? first.name() : first + " TO " + last;
    }

    /** A value as Spark casts it to a string. */
    public String format(long count) {
        StringBuilder text = new StringBuilder(count < 0 ? "INTERVAL '-" : "INTERVAL '");
        long rest = count;
        for (Unit unit : units()) {
            long size = unit.size / step();
            long amount = Math.abs(rest / size);
            rest %= size;
            text.append(unit == first ? "" : unit.separator)
                    .append(amount < 10 && unit.compareTo(Unit.DAY) > 0 ? "0" : "")
                    .append(amount);
        }
        if (last == Unit.SECOND && rest != 0) {
            BigDecimal fraction = BigDecimal.valueOf(Math.abs(rest), MICROSECOND_DIGITS);
            text.append(fraction.stripTrailingZeros().toPlainString().substring(1));
        }
        return text + "' " + keywords();
    }

    private static Map<DataType, IntervalFields> byType() {
        Map<DataType, IntervalFields> fields = new HashMap<>();
        for (Primitive type : Primitive.values()) {
            String[] words = type.typeName().toUpperCase(Locale.ROOT).split(" ", -1);
            if (words[0].equals("INTERVAL")) {
                fields.put(type, new IntervalFields(Unit.valueOf(words[1]), Unit.valueOf(words[words.length - 1])));
            }
        }
        return Map.copyOf(fields);
    }
}
