package dev.pintail.protocol.type;

/** The types that take no parameter. */
public enum Primitive implements DataType {
    /** The type of a bare {@code NULL}. */
    VOID("void"),
    BOOLEAN("boolean"),
    TINYINT("tinyint"),
    SMALLINT("smallint"),
    INT("int"),
    BIGINT("bigint"),
    FLOAT("float"),
    DOUBLE("double"),
    STRING("string"),
    BINARY("binary"),
    DATE("date"),
    /** An instant, to the microsecond, shown in the session's zone. */
    TIMESTAMP("timestamp"),
    /** A date and time of day with no zone, to the microsecond. */
    TIMESTAMP_NTZ("timestamp_ntz"),
    /** A number of months, as are the next two. {@link IntervalFields} describes each interval. */
    YEAR_MONTH_INTERVAL("interval year to month"),
    YEAR_INTERVAL("interval year"),
    MONTH_INTERVAL("interval month"),
    /** A number of whole days. Unlike a finer interval, it leaves a date a date. */
    DAY_INTERVAL("interval day"),
    /** A number of microseconds, as are all that follow. */
    DAY_TIME_INTERVAL("interval day to second"),
    DAY_HOUR_INTERVAL("interval day to hour"),
    DAY_MINUTE_INTERVAL("interval day to minute"),
    HOUR_INTERVAL("interval hour"),
    HOUR_MINUTE_INTERVAL("interval hour to minute"),
    HOUR_SECOND_INTERVAL("interval hour to second"),
    MINUTE_INTERVAL("interval minute"),
    MINUTE_SECOND_INTERVAL("interval minute to second"),
    SECOND_INTERVAL("interval second");

    private final String typeName;

    Primitive(String typeName) {
        this.typeName = typeName;
    }

    @Override
    public String typeName() {
        return typeName;
    }

    /** An interval is held as a count of its unit. */
    @Override
    public Primitive stored() {
        return switch (this) {
            case VOID, YEAR_MONTH_INTERVAL, YEAR_INTERVAL, MONTH_INTERVAL, DAY_INTERVAL -> INT;
            default -> compareTo(DAY_TIME_INTERVAL) < 0 ? this : BIGINT;
        };
    }
}
