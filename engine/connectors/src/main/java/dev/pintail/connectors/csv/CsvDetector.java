package dev.pintail.connectors.csv;

import dev.pintail.connectors.text.TextHead;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the dialect of a file that came with no options. Where a wrong guess could lose a row, it refuses. */
final class CsvDetector {
    private static final List<String> SEPARATORS = List.of(",", "\t", ";", "|");
    private static final Pattern BACKSLASH_QUOTE = Pattern.compile("\\\\\"[^,;|\t\r\n\"]");
    private static final Pattern DOUBLED_QUOTE = Pattern.compile("[^,;|\t\r\n\\\\]\"\"[^,;|\t\r\n]");
    private static final Pattern PART_FILE = Pattern.compile("part-.*");
    private static final Pattern OWN_PART_FILE = Pattern.compile("part-\\d+-.*-a\\d{1,3}(\\.header)?\\.csv(\\.gz)?");

    /** A number, date, time or truth value. */
    private static final Pattern VALUE = Pattern.compile("(?i)\\s*([+-]?\\.?\\d[\\d.,:/ tze+-]*|true|false)\\s*");

    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
    private static final Pattern NAME =
            Pattern.compile("(?i)(?!(n/?a|null|none|nan|inf|infinity|unknown|missing)$)[\\p{L}_].*");

    private CsvDetector() {}

    /**
     * The dialect of the first of some files.
     *
     * @param typesBelow infers the column types, given a dialect that skips the first record
     */
    static CsvDialect detect(TextHead head, Function<CsvDialect, List<Field>> typesBelow) {
        if (head.text().startsWith("sep=")) {
            throw new PintailException(
                    ErrorCode.BAD_FILE, head.file().location() + ", line 1: a 'sep=' line is not supported. Remove it");
        }
        boolean partFile = PART_FILE.matcher(head.file().name()).matches();
        boolean backslash = BACKSLASH_QUOTE.matcher(head.text()).find()
                || (partFile && !DOUBLED_QUOTE.matcher(head.text()).find());
        CsvDialect dialect = Collections.max(
                SEPARATORS.stream()
                        .map(separator ->
                                new CsvDialect(separator, "\"", backslash ? "\\" : "\"", false, Optional.empty()))
                        .toList(),
                Comparator.comparing(candidate -> Fit.of(candidate, head)));
        List<String> first = dialect.records(head).getFirst();
        Matcher own = OWN_PART_FILE.matcher(head.file().name());
        boolean header = own.matches()
                ? own.group(1) != null
                : partFile
                        ? isPartHeader(head, first, () -> typesBelow.apply(dialect.withHeader()))
                        : isHeader(head, first);
        return header ? dialect.withHeader() : dialect;
    }

    /** People's files have a header, unless the first record holds a value. */
    private static boolean isHeader(TextHead head, List<String> first) {
        List<String> values = first.stream().filter(VALUE.asMatchPredicate()).toList();
        if (values.size() > 1 && values.stream().allMatch(YEAR.asMatchPredicate())) {
            throw ambiguous(head);
        }
        if (first.size() > 1 && first.stream().skip(1).allMatch(String::isBlank)) {
            throw new PintailException(
                    ErrorCode.BAD_FILE,
                    head.file().location()
                            + ", line 1: this looks like a title, not a header or a row. Remove the lines above the header");
        }
        return values.isEmpty();
    }

    /** Spark writes no header by default, so one must prove itself, by a name above a column that is not text. */
    private static boolean isPartHeader(TextHead head, List<String> first, Supplier<List<Field>> typesBelow) {
        if (first.stream().anyMatch(VALUE.asMatchPredicate().or(String::isEmpty))) {
            return false;
        }
        List<Field> columns = typesBelow.get();
        if (IntStream.range(0, first.size())
                .noneMatch(column -> columns.get(column).type() != Primitive.STRING
                        && NAME.matcher(first.get(column)).matches())) {
            throw ambiguous(head);
        }
        return true;
    }

    private static PintailException ambiguous(TextHead head) {
        return new PintailException(
                ErrorCode.BAD_FILE,
                "Cannot tell whether the first line of " + head.file().location()
                        + " is a header or a row. Say which: CREATE TEMPORARY VIEW name USING csv OPTIONS (path '...', header true, inferSchema true), or header false");
    }

    /**
     * How well a separator explains a file.
     *
     * @param records how many records have the usual number of fields, if most do and that is more than one
     * @param named whether the file's extension promises this separator
     */
    private record Fit(long records, boolean named, int fields) implements Comparable<Fit> {
        static Fit of(CsvDialect dialect, TextHead head) {
            List<List<String>> records = dialect.records(head);
            Map.Entry<Integer, Long> usual = Collections.max(
                    records.stream()
                            .collect(Collectors.groupingBy(List::size, TreeMap::new, Collectors.counting()))
                            .entrySet(),
                    Map.Entry.comparingByValue());
            boolean splits = usual.getKey() > 1 && usual.getValue() * 2 >= records.size();
            boolean named = dialect.separator().equals("\t")
                    && head.file().name().toLowerCase(Locale.ROOT).contains(".tsv");
            return new Fit(
                    splits ? usual.getValue() : 0,
                    named,
                    splits ? usual.getKey() : records.getFirst().size());
        }

        @Override
        public int compareTo(Fit other) {
            return Comparator.comparingLong(Fit::records)
                    .thenComparing(Fit::named)
                    .thenComparingInt(Fit::fields)
                    .compare(this, other);
        }
    }
}
