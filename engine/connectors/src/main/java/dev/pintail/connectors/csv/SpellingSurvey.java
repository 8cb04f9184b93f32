package dev.pintail.connectors.csv;

import com.google.common.base.Splitter;
import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.text.BadRecords;
import dev.pintail.connectors.text.Quoting;
import dev.pintail.connectors.text.TextLayout;
import dev.pintail.connectors.text.TextReading;
import dev.pintail.connectors.text.TextScanner;
import dev.pintail.connectors.text.TextTable;
import dev.pintail.connectors.text.ValueParser;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.storage.Storage;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A scan whose rows are not the files', but tell for each passage which {@link Spellings} some columns may be in. */
record SpellingSurvey(Storage storage, Scan scan) implements TextReading {
    private static final String OPTION = "survey";
    private static final List<Field> ANSWER = Stream.of("column", "possible", "disputed", "file", "offset", "line")
            .map(name -> new Field(name, Primitive.STRING))
            .toList();

    /** What the tasks are asked: the table's columns, and by position the spellings to try. */
    record Question(List<Field> columns, Map<Integer, Set<Spelling>> candidates) {}

    static boolean isAskedBy(Scan scan) {
        return scan.options().containsKey(OPTION);
    }

    /** Has every value of these columns looked at. */
    static void run(TextTable table, Map<Integer, Spellings> columns, Probe probe) {
        Map<Integer, Set<Spelling>> candidates = new TreeMap<>();
        columns.forEach((column, spellings) -> candidates.put(column, spellings.possible()));
        CsvDialect asking =
                new CsvDialect(table.options()).with(OPTION, Json.write(new Question(table.schema(), candidates)));
        TextTable survey = new TextTable(
                table.format(), asking.settings(), ANSWER, table.splits().size(), table.splits());
        for (List<String> row : survey.probe(probe, "SELECT * FROM " + KernelSql.input(0), ANSWER.size())) {
            Objects.requireNonNull(columns.get(Integer.parseInt(row.get(0))))
                    .join(
                            Splitter.on(' ')
                                    .omitEmptyStrings()
                                    .splitToStream(row.get(1))
                                    .map(Spelling::valueOf)
                                    .collect(Collectors.toSet()),
                            Optional.of(new Spellings.Value(
                                            row.get(2),
                                            row.get(3),
                                            Long.parseLong(row.get(4)),
                                            Long.parseLong(row.get(5))))
                                    .filter(value -> !value.text().isEmpty()));
        }
    }

    @Override
    public TextLayout layout() {
        return new CsvDialect(scan.options()).layout();
    }

    @Override
    public Quoting quoting() {
        return new CsvDialect(scan.options()).quoting();
    }

    @Override
    public Optional<Function<TextScanner.Batch, String>> directQuery() {
        return Optional.empty();
    }

    @Override
    public void rewrite(Passage passage, Writer copy) throws IOException {
        Question question = Json.read(Objects.requireNonNull(scan.options().get(OPTION)), Question.class);
        CsvDialect dialect = new CsvDialect(scan.options());
        BadRecords badRecords = BadRecords.of(dialect.options(), List.of());
        ValueParser parser = new ValueParser(scan.options());
        Map<Integer, Spellings> columns = new TreeMap<>();
        question.candidates().forEach((column, candidates) -> columns.put(column, new Spellings(candidates, parser)));
        String file = passage.file().location().toString();
        CsvRows rows = new CsvRows(storage, dialect, question.columns(), passage);
        for (CsvRows.Row row = rows.next(); row != null && isOpen(columns); row = rows.next()) {
            if (badRecords.admit(row.source().line(), row.problem())) {
                see(row, columns, file, passage.offset());
            }
        }
        for (Map.Entry<Integer, Spellings> column : columns.entrySet()) {
            Spellings.Value disputed = column.getValue().disputed().orElse(new Spellings.Value("", file, 0, 0));
            String possible =
                    column.getValue().possible().stream().map(Spelling::name).collect(Collectors.joining(" "));
            CsvCopies.write(
                    Stream.of(column.getKey(), possible, disputed.text(), file, disputed.offset(), disputed.line())
                            .map(Object::toString)
                            .toList(),
                    copy);
        }
    }

    static void see(CsvRows.Row row, Map<Integer, Spellings> columns, String file, long offset) {
        columns.forEach((column, spellings) -> spellings.see(new Spellings.Value(
                Objects.requireNonNullElse(row.values().get(column), ""),
                file,
                offset,
                row.source().line())));
    }

    private static boolean isOpen(Map<Integer, Spellings> columns) {
        return columns.values().stream()
                .anyMatch(spellings -> !spellings.possible().isEmpty());
    }

    @Override
    public String queryOfCopies(TextScanner.Batch batch) {
        return CsvCopies.query(scan, batch);
    }
}
