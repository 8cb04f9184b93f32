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
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the dialect of a file that came with no options. Where a wrong guess could lose a row, it refuses. */
final class CsvDetector {
    private static final List<String> SEPARATORS = List.of(",", "\t", ";", "|");
    private static final Pattern PART_FILE = Pattern.compile("part-.*");

    /** A number, date, time or truth value. */
    private static final Pattern VALUE = Pattern.compile("(?i)\\s*([+-]?\\.?\\d[\\d.,:/ tze+-]*|true|false)\\s*");

    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
    private static final String NOT_MISSING = "(?i)(?!(#?n/?a|null|none|nan|-?inf|-?infinity|unknown|missing)$)";
    private static final Pattern NAME = Pattern.compile(NOT_MISSING + "[\\p{L}_].*");

    /** A name or a unit. */
    private static final Pattern LABEL = Pattern.compile(NOT_MISSING + "[\\p{L}\\p{Sc}_%°(\\[].*");

    private static final String EXPLICIT_VIEW =
            "CREATE TEMPORARY VIEW name USING csv OPTIONS (path '...', header true, inferSchema true)";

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
        boolean partFile = isPartFile(head);
        String escape = Escapes.of(head, ",");
        Optional<PartName> own = PartName.parse(head.file().name());
        List<String> separators = own.map(name -> List.of(name.separator().orElseThrow(() -> custom(head))))
                .orElse(SEPARATORS);
        CsvDialect best = Collections.max(
                separators.stream()
                        .map(separator -> new CsvDialect(separator, "\"", escape, false, Optional.empty()))
                        .toList(),
                Comparator.comparing(candidate -> Fit.of(candidate, head)));
        CsvDialect dialect = partFile ? best : withPadding(best, head);
        List<List<String>> records = dialect.records(head);
        List<String> first = records.getFirst();
        boolean header = own.isPresent()
                ? own.get().header()
                : partFile
                        ? isPartHeader(head, first, () -> typesBelow.apply(dialect.withHeader()))
                        : isHeader(head, dialect, first);
        if (header && !partFile && hasSecondHeader(records)) {
            throw notData(
                    head.file().location() + " seems to have a second header, or a row of units, below its first line");
        }
        return header ? dialect.withHeader() : dialect;
    }

    /** People type a space after each comma. If every separator has one, it is part of the separator. */
    private static CsvDialect withPadding(CsvDialect plain, TextHead head) {
        CsvDialect padded =
                new CsvDialect(plain.separator() + " ", plain.quote(), plain.escape(), false, Optional.empty());
        List<Integer> widths =
                padded.records(head).stream().map(List::size).distinct().toList();
        boolean spaced = plain.records(head).stream()
                .flatMap(record -> record.stream().skip(1))
                .allMatch(cell -> cell.startsWith(" "));
        return spaced && widths.size() == 1 && widths.getFirst() > 1 ? padded : plain;
    }

    /** Whether a file is named like a job's output. */
    static boolean isPartFile(TextHead head) {
        return PART_FILE.matcher(head.file().name()).matches();
    }

    /** Refuses a line that a spreadsheet holds beside its data. */
    static PintailException notData(String finding) {
        return new PintailException(
                ErrorCode.BAD_FILE, finding + ". Remove the extra line or, if it is data, use " + EXPLICIT_VIEW);
    }

    /** Whether the second record holds no value, and has a label above a column of nothing but values. */
    private static boolean hasSecondHeader(List<List<String>> records) {
        if (records.size() < 3 || records.get(1).stream().anyMatch(VALUE.asMatchPredicate())) {
            return false;
        }
        List<String> second = records.get(1);
        return IntStream.range(0, second.size())
                .filter(column -> LABEL.matcher(second.get(column).strip()).matches())
                .mapToObj(column -> records.stream()
                        .skip(2)
                        .flatMap(record -> record.stream().skip(column).limit(1))
                        .filter(cell -> !cell.isBlank())
                        .toList())
                .anyMatch(below -> !below.isEmpty() && below.stream().allMatch(VALUE.asMatchPredicate()));
    }

    /** People's files have a header, unless the first record holds a value. */
    private static boolean isHeader(TextHead head, CsvDialect dialect, List<String> first) {
        List<String> values = first.stream().filter(VALUE.asMatchPredicate()).toList();
        if (values.size() > 1 && values.stream().allMatch(YEAR.asMatchPredicate())) {
            throw ambiguous(head);
        }
        boolean alone = first.stream().skip(1).allMatch(String::isBlank);
        if (alone && (first.size() > 1 || Fit.of(dialect, head).records() > 0)) {
            throw new PintailException(
                    ErrorCode.BAD_FILE,
                    head.file().location()
                            + ", line 1: this looks like a title or a comment, not a header or a row. Remove the lines above the header");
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

    private static PintailException custom(TextHead head) {
        return new PintailException(
                ErrorCode.BAD_FILE,
                head.file().location()
                        + " was written with a separator or quote of its own. Read it with the same options:"
                        + " CREATE TEMPORARY VIEW name USING csv OPTIONS (path '...', sep '...')");
    }

    private static PintailException ambiguous(TextHead head) {
        return new PintailException(
                ErrorCode.BAD_FILE,
                "Cannot tell whether the first line of " + head.file().location() + " is a header or a row. Say which: "
                        + EXPLICIT_VIEW + ", or header false");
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
