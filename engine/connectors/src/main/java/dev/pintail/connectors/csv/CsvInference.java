package dev.pintail.connectors.csv;

import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.text.TextTable;
import dev.pintail.connectors.text.TextValues;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Infers types by looking at every value. A column gets a type only if all of its values survive the conversion.
 *
 * @param table the table with its types and its count of records
 * @param hasEmptyRecords whether any record is nothing but separators
 * @param hasTotals whether the first column would have had a type, but for a label such as "Total"
 * @param mayBeSpelled the columns that have no word, but a value that is no number or date in the usual spelling
 * @param lastIsEmpty whether the last column has no value at all
 */
record CsvInference(
        TextTable table, boolean hasEmptyRecords, boolean hasTotals, Set<Integer> mayBeSpelled, boolean lastIsEmpty) {
    private static final String INTEGER = "0|-?[1-9]\\d*";
    private static final String FRACTION = "-?((0|[1-9]\\d*)\\.\\d*|\\.\\d+)";

    /** A double holds this many digits exactly. */
    private static final int DOUBLE_DIGITS = 15;

    private static final int MOST_PRINTED_DIGITS = 60;

    /** Reads a table whose columns are all strings. */
    static CsvInference of(TextTable text, Probe probe) {
        int width = text.schema().size();
        int[] kinds = new int[width + 1];
        int[] longest = new int[width + 1];
        long values = 0;
        for (List<String> row : text.probe(probe, query(width), 4)) {
            int column = Integer.parseInt(row.get(0));
            kinds[column] |= Integer.parseInt(row.get(1));
            longest[column] = Math.max(longest[column], Integer.parseInt(row.get(2)));
            values += Long.parseLong(row.get(3));
        }
        List<Field> schema = IntStream.range(0, width)
                .mapToObj(column -> new Field(text.schema().get(column).name(), type(kinds[column], longest[column])))
                .toList();
        int besideTotals = kinds[0] & ~Kind.TOTAL.bit();
        return new CsvInference(
                new TextTable(text.format(), text.options(), schema, values / (width + 1), text.splits()),
                kinds[width] != 0,
                besideTotals != kinds[0] && type(besideTotals, 1) != Primitive.STRING,
                IntStream.range(0, width)
                        .filter(column ->
                                (kinds[column] & Kind.TEXT.bit()) != 0 && (kinds[column] & Kind.WORD.bit()) == 0)
                        .boxed()
                        .collect(Collectors.toSet()),
                kinds[width - 1] == 0);
    }

    /** After the table's columns comes one more, which has a value only in empty records. */
    private static String query(int width) {
        String columns = Selects.list(width, KernelSql::column);
        String values = columns + ", if(coalesce(" + columns + ") IS NULL, 'empty', NULL)";
        return """
                SELECT CAST(place AS VARCHAR) AS c0, CAST(bit_or(%s) AS VARCHAR) AS c1,
                  CAST(coalesce(max(strlen(v)), 0) AS VARCHAR) AS c2, CAST(count(*) AS VARCHAR) AS c3
                FROM (SELECT unnest([%s]) AS v, unnest(range(%s)) AS place FROM %s) GROUP BY place""".formatted(kind(), values, width + 1, KernelSql.input(0));
    }

    /** The bit of the {@link Kind} of the value {@code v}, or zero if it is missing. */
    private static String kind() {
        String integer = "CASE"
                + when("strlen(v) < 10 OR " + TextValues.converts("v", Primitive.INT), Kind.INT)
                + when("strlen(v) <= " + DOUBLE_DIGITS, Kind.SHORT_BIGINT)
                + when(TextValues.converts("v", Primitive.BIGINT), Kind.BIGINT)
                + when("strlen(v) <= " + DecimalType.MAX_PRECISION, Kind.HUGE)
                + " ELSE " + Kind.TEXT.bit() + " END";
        String time = "CASE"
                + when(
                        "strlen(v) = 10 AND " + TextValues.matches("v", TextValues.DATE) + " AND "
                                + TextValues.converts("v", Primitive.DATE),
                        Kind.DATE)
                + when(
                        TextValues.matches("v", TextValues.DATE + TextValues.LOCAL_TIME + TextValues.ZONE + "?")
                                + " AND " + TextValues.converts("v", Primitive.TIMESTAMP_NTZ),
                        Kind.TIMESTAMP)
                + " ELSE " + Kind.TEXT.bit() + " END";
        String word = "CASE"
                + when("strlen(v) IN (4, 5) AND lower(v) IN ('true', 'false')", Kind.BOOLEAN)
                + when("v IN ('NaN', 'Inf', 'Infinity')", Kind.DOUBLE)
                + " WHEN place > 0 THEN " + Kind.WORD.bit()
                + when("lower(left(v, 12)) IN ('total', 'totals', 'grand total')", Kind.TOTAL)
                + " ELSE " + Kind.WORD.bit() + " END";
        // Patterns are slow, so cheap tests choose the one to try.
        return "CASE WHEN v IS NULL OR v = '' THEN 0 WHEN v > ':' THEN " + word
                + when("v < '-' OR starts_with(v, '/')", Kind.TEXT)
                + " WHEN v LIKE '____-__-__%' THEN " + time
                + " WHEN CASE WHEN NOT contains(v, '.') THEN " + TextValues.matches("v", INTEGER) + " END THEN "
                + integer
                + " WHEN " + TextValues.matches("v", FRACTION) + " THEN CASE"
                + when("strlen(v) <= " + DOUBLE_DIGITS, Kind.DOUBLE)
                + when(fitsDouble(), Kind.DOUBLE) + " ELSE " + Kind.TEXT.bit() + " END"
                + when("v IN ('-Inf', '-Infinity')", Kind.DOUBLE)
                + when(
                        TextValues.matches("v", "-?[1-9](\\.\\d+[eE][+-]?|[eE][+-])\\d+|0\\.0+[eE][+-]?0+") + " AND "
                                + fitsDouble(),
                        Kind.DOUBLE)
                + " ELSE " + Kind.TEXT.bit() + " END";
    }

    /** Whether the number {@code v}, as a double, gives its own digits back when it is printed with as many. */
    private static String fitsDouble() {
        String number = "TRY_CAST(v AS DOUBLE)";
        String printed = "printf('%%.*e', CAST(least(greatest(strlen(%s) - 1, 0), %s) AS INTEGER), %s)"
                .formatted(digits("v"), MOST_PRINTED_DIGITS, number);
        return "CASE WHEN strlen(%1$s) <= %2$s AND abs(%3$s) BETWEEN 1e-300 AND 1e300 THEN true WHEN CAST(%3$s AS VARCHAR) = v THEN true ELSE %4$s = %1$s END"
                .formatted(digits("v"), DOUBLE_DIGITS, number, digits(printed));
    }

    /** A number's significant digits. */
    private static String digits(String number) {
        return "trim(replace(split_part(lower(" + number + "), 'e', 1), '.', ''), '-0')";
    }

    private static String when(String condition, Kind kind) {
        return " WHEN " + condition + " THEN " + kind.bit();
    }

    private static DataType type(int kinds, int longest) {
        if (only(kinds, Kind.INT)) {
            return Primitive.INT;
        }
        if (only(kinds, Kind.INT, Kind.SHORT_BIGINT, Kind.BIGINT)) {
            return Primitive.BIGINT;
        }
        if (only(kinds, Kind.INT, Kind.SHORT_BIGINT, Kind.BIGINT, Kind.HUGE)) {
            return new DecimalType(longest, 0);
        }
        if (only(kinds, Kind.INT, Kind.SHORT_BIGINT, Kind.DOUBLE)) {
            return Primitive.DOUBLE;
        }
        if (only(kinds, Kind.BOOLEAN)) {
            return Primitive.BOOLEAN;
        }
        if (only(kinds, Kind.DATE)) {
            return Primitive.DATE;
        }
        return only(kinds, Kind.DATE, Kind.TIMESTAMP) ? Primitive.TIMESTAMP : Primitive.STRING;
    }

    private static boolean only(int kinds, Kind... allowed) {
        return kinds != 0 && (kinds & ~Stream.of(allowed).mapToInt(Kind::bit).sum()) == 0;
    }

    /** What one value looks like. */
    private enum Kind {
        INT(1),
        /** Short enough to be a double too. */
        SHORT_BIGINT(1 << 1),
        BIGINT(1 << 2),
        HUGE(1 << 3),
        DOUBLE(1 << 4),
        BOOLEAN(1 << 5),
        DATE(1 << 6),
        TIMESTAMP(1 << 7),
        TEXT(1 << 8),
        /** Text in the first column that labels a spreadsheet's sums. */
        TOTAL(1 << 9),
        /** Text that starts with a letter. */
        WORD(1 << 10);

        private final int bit;

        Kind(int bit) {
            this.bit = bit;
        }

        int bit() {
            return bit;
        }
    }
}
