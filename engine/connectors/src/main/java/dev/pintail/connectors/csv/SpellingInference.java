package dev.pintail.connectors.csv;

import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.format.Splits;
import dev.pintail.connectors.text.BadRecord;
import dev.pintail.connectors.text.TextHead;
import dev.pintail.connectors.text.TextReading;
import dev.pintail.connectors.text.TextScanner;
import dev.pintail.connectors.text.TextTable;
import dev.pintail.connectors.text.ValueParser;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives types to columns whose numbers or dates are spelled in other ways. The start of the first file shows which
 * columns are worth a look, so that a clean file costs no further pass.
 */
final class SpellingInference {
    private final Storage storage;
    private final CsvInference usual;
    private final TextTable table;
    private final CsvDialect dialect;
    private final ValueParser parser;
    private final Map<Integer, Spellings> columns = new TreeMap<>();

    /** Takes what inference found when it looked for the usual spellings. */
    SpellingInference(Storage storage, CsvInference usual) {
        this.storage = storage;
        this.usual = usual;
        this.table = usual.table();
        this.dialect = new CsvDialect(table.options());
        this.parser = new ValueParser(table.options());
    }

    TextTable table(TextHead head, Probe probe) {
        sample(head);
        // Spreadsheets separate with semicolons where the comma is the decimal mark.
        boolean commaIsLikely = dialect.separator().equals(";") || parser.mark().isPresent();
        List<Integer> open =
                columns.keySet().stream().filter(this::isWorthALook).toList();
        if (open.stream().allMatch(column -> isDouble(column) && !commaIsLikely)) {
            return table;
        }
        SpellingSurvey.run(table, open.stream().collect(Collectors.toMap(column -> column, this::spellings)), probe);
        leaveListsAsText();
        Map<Integer, Spelling> chosen = new TreeMap<>();
        open.stream()
                .filter(columns::containsKey)
                .forEach(column -> choose(column).ifPresent(spelling -> chosen.put(column, spelling)));
        return chosen.isEmpty() ? table : typed(chosen, probe);
    }

    private void sample(TextHead head) {
        Set<Spelling> allowed = Spelling.allowedBy(dialect);
        for (int column = 0; column < table.schema().size(); column++) {
            DataType type = table.schema().get(column).type();
            Set<Spelling> candidates = allowed.stream()
                    .filter(spelling -> switch (type) {
                        case Primitive.STRING -> true;
                        case Primitive.DOUBLE -> spelling.isOfNumbers();
                        case Primitive.DATE, Primitive.TIMESTAMP -> spelling.isPattern();
                        default -> false;
                    })
                    .collect(Collectors.toSet());
            columns.put(column, new Spellings(candidates, parser));
        }
        List<CsvRecord> records = CsvRecords.sample(dialect, head);
        CsvRows rows = new CsvRows(
                storage,
                dialect,
                table.schema(),
                new TextReading.Passage(head.file(), 0, true, new StringReader(head.text())));
        for (int seen = dialect.header() ? 1 : 0; seen < records.size(); seen++) {
            CsvRows.Row row = rows.next();
            if (row != null && row.problem() == null) {
                SpellingSurvey.see(row, columns, head.file().location().toString(), 0);
            }
        }
    }

    private boolean isWorthALook(int column) {
        Spellings seen = spellings(column);
        if (isDouble(column)) {
            return seen.possible().contains(Spelling.DECIMAL_COMMA);
        }
        return !seen.possible().isEmpty()
                && !seen.sawOnlyCodes()
                && (seen.sawUnusual() || usual.mayBeSpelled().contains(column) || parser.renamesNotFinite());
    }

    /** A comma between digits is a decimal mark only if something else says that the file has those. */
    private void leaveListsAsText() {
        List<Integer> withCommas = columns.keySet().stream()
                .filter(column -> spellings(column).possible().equals(Set.of(Spelling.DECIMAL_COMMA)))
                .toList();
        boolean areNumbers = parser.mark().isPresent()
                || (dialect.separator().equals(";") && !isShown(Spelling.DECIMAL_POINT))
                || withCommas.stream()
                        .anyMatch(column ->
                                isWorthALook(column) && !spellings(column).sawOnlyLists());
        if (!areNumbers) {
            withCommas.forEach(columns::remove);
        }
    }

    private Optional<Spelling> choose(int column) {
        Spellings seen = spellings(column);
        Optional<Spelling> first = seen.possible().stream().findFirst();
        Optional<Spelling> chosen = first.filter(spelling -> seen.possible().contains(spelling.rival()))
                .flatMap(spelling -> seen.disputed().map(value -> settle(column, spelling, value)))
                .or(() -> first);
        return chosen.filter(spelling -> !isDouble(column) || spelling != Spelling.DECIMAL_POINT);
    }

    /** A file is written in one way, so another column that only one of the rivals can read decides. */
    private Spelling settle(int column, Spelling spelling, Spellings.Value value) {
        List<Spelling> shown =
                Stream.of(spelling, spelling.rival()).filter(this::isShown).toList();
        if (isDouble(column) && !dialect.separator().equals(";")) {
            if (!shown.contains(Spelling.DECIMAL_COMMA)) {
                return Spelling.DECIMAL_POINT;
            }
        } else if (shown.size() == 1) {
            return shown.getFirst();
        }
        throw ambiguous(column, spelling, value);
    }

    private boolean isShown(Spelling spelling) {
        return columns.entrySet().stream()
                .anyMatch(column -> column.getValue().possible().equals(Set.of(spelling))
                        && (isDouble(column.getKey()) || isWorthALook(column.getKey())));
    }

    private PintailException ambiguous(int column, Spelling spelling, Spellings.Value value) {
        String choice = spelling.isOfNumbers()
                ? "may have a decimal mark or a separator of thousands. Say which with the option locale, such as"
                        + " 'en-US' for a decimal point or 'de-DE' for a decimal comma"
                : "may have the day or the month first. Say which with the option " + patterns(value.text())
                        + ", or keep it as text with preferDate false";
        StoredFile file = Splits.file(table.splits().stream()
                .filter(split -> split.location().equals(value.file()))
                .findFirst()
                .orElseThrow());
        String problem = "the value '%s' in the column '%s' %s. Options go in %s"
                .formatted(value.text(), table.schema().get(column).name(), choice, CsvDetector.view(dialect));
        return new BadRecord(value.line(), problem)
                .failure(file, new TextScanner(storage).linesBefore(file, value.offset()));
    }

    private static String patterns(String date) {
        String mark = date.strip().replaceFirst("(?s)\\d+(.).*", "$1");
        boolean timed = date.contains(":");
        String time = timed ? " H:mm[:ss]" : "";
        return (timed ? "timestampFormat" : "dateFormat")
                + ", such as 'd%1$sM%1$syyyy%2$s' or 'M%1$sd%1$syyyy%2$s'".formatted(mark, time);
    }

    /** Infers again from the values as they are then read. A column that still has no type keeps its text as it is. */
    private TextTable typed(Map<Integer, Spelling> chosen, Probe probe) {
        List<Field> text = table.schema().stream()
                .map(field -> new Field(field.name(), Primitive.STRING))
                .toList();
        List<Field> found = CsvInference.of(
                        new TextTable(
                                table.format(), dialect.with(chosen).settings(), text, table.rows(), table.splits()),
                        probe)
                .table()
                .schema();
        chosen.keySet().removeIf(column -> found.get(column).type() == Primitive.STRING);
        List<Field> schema = IntStream.range(0, found.size())
                .mapToObj(column -> (chosen.containsKey(column) ? found : table.schema()).get(column))
                .toList();
        return new TextTable(table.format(), dialect.with(chosen).settings(), schema, table.rows(), table.splits());
    }

    private boolean isDouble(int column) {
        return table.schema().get(column).type() == Primitive.DOUBLE;
    }

    private Spellings spellings(int column) {
        return Objects.requireNonNull(columns.get(column));
    }
}
