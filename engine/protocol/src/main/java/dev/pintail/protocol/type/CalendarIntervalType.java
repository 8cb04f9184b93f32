package dev.pintail.protocol.type;

/** Months, days and microseconds together, held as the text that Spark shows, such as {@code 1 years 3 days}. */
public enum CalendarIntervalType implements CodedType {
    INTERVAL;

    @Override
    public DataType stored() {
        return Primitive.STRING;
    }

    @Override
    public String typeName() {
        return "interval";
    }
}
