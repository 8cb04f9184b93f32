package dev.pintail.connectors.csv;

import dev.pintail.connectors.format.LocalFile;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.text.TextScanner;
import dev.pintail.connectors.text.TextValues;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How tasks read a table's files.
 *
 * @param declared whether the user gave the types, so that each value must be checked against its own
 * @param skipsEmptyRecords whether a record of nothing but separators is passed over, like a blank line
 */
record CsvScan(CsvDialect dialect, boolean declared, boolean skipsEmptyRecords) {
    private static final Pattern LINE = Pattern.compile("CSV Error on Line: (\\d+)");
    private static final Pattern FIELD_COUNT = Pattern.compile("Expected Number of Columns: (\\d+) Found: (\\d+)");
    private static final Map<String, String> PROBLEMS = Map.of(
            "unterminated quote",
            "a quote is unclosed or stray. Check the options quote, escape (\" or \\) and multiLine",
            "Invalid unicode",
            "the text is not UTF-8",
            "Maximum line size",
            "the record is longer than 2 MB",
            "reached an invalid state",
            "it mixes kinds of line ending, or has a stray quote");

    CsvScan(CsvDialect dialect, boolean declared) {
        this(dialect, declared, false);
    }

    static CsvScan of(Map<String, String> settled) {
        return new CsvScan(
                new CsvDialect(
                        settled.getOrDefault("sep", ""),
                        settled.getOrDefault("quote", ""),
                        settled.getOrDefault("escape", ""),
                        Boolean.parseBoolean(settled.get("header")),
                        Optional.ofNullable(settled.get("nullValue"))),
                Boolean.parseBoolean(settled.get("declared")),
                Boolean.parseBoolean(settled.get("skipsEmptyRecords")));
    }

    Map<String, String> settled() {
        Map<String, String> settled = new TreeMap<>(Map.of(
                "sep",
                dialect.separator(),
                "quote",
                dialect.quote(),
                "escape",
                dialect.escape(),
                "header",
                String.valueOf(dialect.header()),
                "declared",
                String.valueOf(declared),
                "skipsEmptyRecords",
                String.valueOf(skipsEmptyRecords)));
        dialect.nullValue().ifPresent(text -> settled.put("nullValue", text));
        return settled;
    }

    String query(Scan scan, TextScanner.Batch batch) {
        String marks = dialect.kernelOptions().entrySet().stream()
                .map(option -> option.getKey() + " = " + option.getValue())
                .collect(Collectors.joining(", "));
        String query = Selects.of(scan, column -> value(column, scan.schema().get(column)))
                + " FROM read_csv(%s, %s, header = %s, auto_detect = false, allow_quoted_nulls = false, columns = {%s})"
                        .formatted(
                                batch.arguments(),
                                marks,
                                dialect.header() && batch.startFiles(),
                                Selects.list(scan.schema().size(), column -> field(column) + ": 'VARCHAR'"));
        // Blank lines are not rows, but the kernel takes them for nulls when there is one column.
        return skipsEmptyRecords || scan.schema().size() == 1
                ? query + " WHERE coalesce(" + Selects.list(scan.schema().size(), CsvScan::field) + ") IS NOT NULL"
                : query;
    }

    private String value(int position, Field column) {
        String text = dialect.nullValue()
                .map(marker -> "nullif(" + field(position) + ", " + KernelSql.string(marker) + ")")
                .orElse(field(position));
        if (column.type() == Primitive.STRING) {
            return text;
        }
        String present = "nullif(" + text + ", '')";
        return declared ? TextValues.parse(present, column.type(), column.name()) : present;
    }

    private static String field(int position) {
        return "field" + position;
    }

    static Optional<String> diagnose(TextScanner scanner, LocalFile file, String kernelMessage) {
        Matcher count = FIELD_COUNT.matcher(kernelMessage);
        Optional<String> problem = count.find()
                ? Optional.of("the record has %s fields than the table's %s"
                        .formatted(
                                Long.parseLong(count.group(2)) < Long.parseLong(count.group(1)) ? "fewer" : "more",
                                count.group(1)))
                : PROBLEMS.entrySet().stream()
                        .filter(known -> kernelMessage.contains(known.getKey()))
                        .map(Map.Entry::getValue)
                        .findFirst();
        Matcher line = LINE.matcher(kernelMessage);
        return problem.map(
                text -> (line.find()
                                ? scanner.place(file, Long.parseLong(line.group(1)))
                                : file.source().location()) + ": " + text);
    }
}
