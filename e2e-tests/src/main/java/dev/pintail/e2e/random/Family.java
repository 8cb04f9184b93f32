package dev.pintail.e2e.random;

import java.util.List;
import java.util.Locale;

/** A family of types, with the values that its columns and literals take. */
enum Family {
    INT("int", "0", "1", "2", "3", "-1", "7", "-7", "100", "2147483647", "-2147483648"),
    BIGINT("bigint", "0L", "1L", "2L", "-3L", "7L", "4294967296L", "9223372036854775807L", "-9223372036854775807L"),
    /** The finite ones have few binary digits, so their sums are the same in any order. */
    DOUBLE(
            "double",
            "0.0D",
            "double('-0.0')",
            "1.0D",
            "2.5D",
            "-0.125D",
            "7.0D",
            "1024.5D",
            "double('NaN')",
            "double('Infinity')",
            "double('-Infinity')"),
    DECIMAL("decimal(9,2)", "0.00", "1.00", "2.50", "-0.05", "7.00", "0.15", "-12.35", "9999999.99"),
    STRING(
            "string",
            "''",
            "'a'",
            "'A'",
            "'ab'",
            "' a '",
            "'a,b,,c'",
            "'7'",
            "'-2.50'",
            "'é漢'",
            "'a%'",
            "'2024-02-29'",
            "'true'"),
    BOOLEAN("boolean", "true", "false"),
    DATE(
            "date",
            "DATE '1970-01-01'",
            "DATE '1969-12-31'",
            "DATE '2024-02-29'",
            "DATE '2023-12-31'",
            "DATE '2024-01-31'",
            "DATE '1900-03-01'"),
    TIMESTAMP(
            "timestamp",
            "TIMESTAMP '1970-01-01 00:00:00'",
            "TIMESTAMP '1969-12-31 23:59:59.5'",
            "TIMESTAMP '2024-02-29 00:00:00'",
            "TIMESTAMP '2024-03-10 02:30:00.000001'");

    private final String type;

    @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
    private final List<String> literals;

    Family(String type, String... literals) {
        this.type = type;
        this.literals = List.of(literals);
    }

    static Family named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    /** The type of its columns in the tables. */
    String type() {
        return type;
    }

    /** The name of its column in each table. */
    String column() {
        return name().toLowerCase(Locale.ROOT) + "s";
    }

    List<String> literals() {
        return literals;
    }

    /** Makes zero positive, for where it would be open which of two equal values is chosen. */
    String canonical(String value) {
        return this == DOUBLE ? "(" + value + " + 0.0D)" : value;
    }
}
