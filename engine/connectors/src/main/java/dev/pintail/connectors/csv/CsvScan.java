package dev.pintail.connectors.csv;

import dev.pintail.connectors.csv.CsvDialect.Finding;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.text.BadRecords;
import dev.pintail.connectors.text.Hazard;
import dev.pintail.connectors.text.Quoting;
import dev.pintail.connectors.text.TextLayout;
import dev.pintail.connectors.text.TextReading;
import dev.pintail.connectors.text.TextScanner;
import dev.pintail.connectors.text.TextValues;
import dev.pintail.connectors.text.ValueParser;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.storage.Storage;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a task reads some columns of a table's files. */
final class CsvScan implements TextReading {
    private final Storage storage;
    private final Scan scan;
    private final CsvDialect dialect;
    private final BadRecords badRecords;
    private final ValueParser parser;

    /** The columns that the files hold, which are all but the one for bad records. */
    private final List<Field> stored;

    CsvScan(Storage storage, Scan scan) {
        this.storage = storage;
        this.scan = scan;
        this.dialect = new CsvDialect(scan.options());
        this.badRecords = BadRecords.of(dialect.options(), List.of());
        this.parser = new ValueParser(scan.options());
        this.stored = scan.schema().stream().filter(this::isStored).toList();
    }

    /** A file that was written from such a table has that column as one of its own. */
    private boolean isStored(Field column) {
        return !badRecords.areKeptIn(column)
                || (!dialect.has(Finding.DECLARED) && !BadRecords.isColumnNamed(dialect.options()));
    }

    @Override
    public TextLayout layout() {
        return dialect.layout();
    }

    @Override
    public Quoting quoting() {
        return dialect.quoting();
    }

    @Override
    public Optional<Function<TextScanner.Batch, String>> directQuery() {
        boolean plain = dialect.isPlain()
                && badRecords.failJob()
                && stored.size() == scan.schema().size()
                && scan.columns().stream()
                        .allMatch(column -> dialect.spelling(column).isEmpty()
                                && parser.leavesToKernel(
                                        scan.schema().get(column).type()));
        return plain ? Optional.of(this::query) : Optional.empty();
    }

    private String query(TextScanner.Batch batch) {
        String marks = dialect.kernelOptions().entrySet().stream()
                .map(option -> option.getKey() + " = " + option.getValue())
                .collect(Collectors.joining(", "));
        String query = Selects.of(scan, this::value)
                + " FROM read_csv(%s, %s, header = %s, parallel = %s, auto_detect = false, allow_quoted_nulls = false, columns = {%s})"
                        .formatted(
                                batch.arguments(),
                                marks,
                                dialect.header() && batch.startFiles(),
                                !batch.hazards().contains(Hazard.QUOTED_LINE_BREAK),
                                Selects.list(scan.schema().size(), column -> field(column) + ": 'VARCHAR'"));
        // Blank lines are not rows, but the kernel takes them for nulls when there is one column.
        return dialect.has(Finding.SKIPS_EMPTY_RECORDS) || scan.schema().size() == 1
                ? query + " WHERE coalesce(" + Selects.list(scan.schema().size(), CsvScan::field) + ") IS NOT NULL"
                : query;
    }

    private String value(int position) {
        Field column = scan.schema().get(position);
        String text = dialect.nullValue()
                .map(marker -> "nullif(" + field(position) + ", " + KernelSql.string(marker) + ")")
                .orElse(field(position));
        if (column.type() == Primitive.STRING) {
            return text;
        }
        String present = "nullif(" + text + ", '')";
        return dialect.has(Finding.DECLARED) ? TextValues.parse(present, column.type(), column.name()) : present;
    }

    private static String field(int position) {
        return "field" + position;
    }

    @Override
    public void rewrite(Passage passage, Writer copy) throws IOException {
        // Whether a record is bad must not depend on which columns a query reads.
        List<Conversion> conversions = IntStream.range(0, scan.schema().size())
                .filter(column -> isStored(scan.schema().get(column)))
                .filter(column -> scan.columns().contains(column) || !badRecords.failJob())
                .mapToObj(this::conversion)
                .toList();
        CsvRows rows = new CsvRows(storage, dialect, stored, passage);
        for (CsvRows.Row row = rows.next(); row != null; row = rows.next()) {
            Optional<List<@Nullable String>> values = values(row, conversions);
            if (values.isPresent()) {
                CsvCopies.write(values.get(), copy);
            }
        }
    }

    /** The values of the scan's columns, unless the row is dropped. */
    private Optional<List<@Nullable String>> values(CsvRows.Row row, List<Conversion> conversions) {
        @Nullable String[] values = new String[scan.schema().size()];
        String problem = row.problem();
        for (Conversion conversion : conversions) {
            String text = row.values().get(conversion.place());
            Field column = scan.schema().get(conversion.column());
            if (text != null && (!text.isEmpty() || column.type() == Primitive.STRING)) {
                values[conversion.column()] = conversion.read().apply(text).orElse(null);
                if (values[conversion.column()] == null && problem == null) {
                    problem = ValueParser.misfit(text, column.type(), column.name());
                }
            }
        }
        if (!badRecords.admit(row.source().line(), problem)) {
            return Optional.empty();
        }
        List<@Nullable String> wanted = new ArrayList<>();
        for (int column : scan.columns()) {
            wanted.add(
                    problem != null && !isStored(scan.schema().get(column))
                            ? row.source().text()
                            : values[column]);
        }
        return Optional.of(wanted);
    }

    private Conversion conversion(int column) {
        Field field = scan.schema().get(column);
        DataType type = field.type();
        Function<String, Optional<String>> read;
        if (dialect.has(Finding.DECLARED)) {
            read = text ->
                    parser.castable(type != Primitive.STRING && badRecords.failJob() ? text.strip() : text, type);
        } else {
            Function<String, Optional<String>> plain = dialect.spelling(column)
                    .<Function<String, Optional<String>>>map(
                            spelling -> text -> text.isEmpty() ? Optional.of(text) : spelling.plain(text, parser))
                    .orElse(Optional::of);
            read = type == Primitive.TIMESTAMP ? plain.andThen(text -> text.flatMap(parser::usualTimestamp)) : plain;
        }
        return new Conversion(
                column,
                (int) scan.schema().stream()
                        .limit(column)
                        .filter(this::isStored)
                        .count(),
                read);
    }

    @Override
    public String queryOfCopies(TextScanner.Batch batch) {
        return CsvCopies.query(scan, batch);
    }

    /** How one of the table's columns is read from a place among those that are stored. */
    private record Conversion(int column, int place, Function<String, Optional<String>> read) {}
}
