package dev.pintail.connectors.csv;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What the cells of a file's first records look like. */
final class Cells {
    /** A number, date, time or truth value. */
    private static final Pattern VALUE =
            Pattern.compile("(?i)\\s*([+-]?\\.?\\d[\\d.,:/ \u00A0\u202Ftze+-]*|true|false)\\s*");

    private static final String NOT_MISSING = "(?i)(?!(#?n/?a|null|none|nan|-?inf|-?infinity|unknown|missing)$)";
    private static final Pattern NAME = Pattern.compile(NOT_MISSING + "[\\p{L}_].*");

    /** A name or a unit. */
    private static final Pattern LABEL = Pattern.compile(NOT_MISSING + "[\\p{L}\\p{Sc}_%°(\\[].*");

    private Cells() {}

    static boolean isValue(String cell) {
        return VALUE.matcher(cell).matches();
    }

    static boolean isName(String cell) {
        return NAME.matcher(cell).matches();
    }

    /** Whether the first record holds no value, and has a label above a column of nothing but values. */
    static boolean startWithLabels(List<CsvRecord> records) {
        if (records.isEmpty() || records.getFirst().cells().stream().anyMatch(Cells::isValue)) {
            return false;
        }
        List<String> first = records.getFirst().cells();
        return IntStream.range(0, first.size())
                .filter(column -> LABEL.matcher(first.get(column).strip()).matches())
                .mapToObj(column -> records.stream()
                        .skip(1)
                        .flatMap(record -> record.cells().stream().skip(column).limit(1))
                        .filter(cell -> !cell.isBlank())
                        .toList())
                .anyMatch(below -> !below.isEmpty() && below.stream().allMatch(Cells::isValue));
    }
}
