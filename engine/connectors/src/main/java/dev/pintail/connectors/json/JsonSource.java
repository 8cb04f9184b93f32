package dev.pintail.connectors.json;

import dev.pintail.connectors.format.Memo;
import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.SourceFormat;
import dev.pintail.connectors.format.Splits;
import dev.pintail.connectors.text.BadRecords;
import dev.pintail.connectors.text.TextHead;
import dev.pintail.connectors.text.TextLayout;
import dev.pintail.connectors.text.TextScanner;
import dev.pintail.connectors.text.TextTable;
import dev.pintail.connectors.text.ValueParser;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.ReadCache;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads JSON Lines, arrays of objects, and documents on several lines. */
public final class JsonSource implements SourceFormat {
    private static final DataSize SAMPLE = new DataSize(256 << 10);

    private static final List<String> OPTIONS = Stream.of(
                    List.of(
                            "multiLine",
                            "lineSep",
                            "encoding",
                            "charset",
                            "mode",
                            "columnNameOfCorruptRecord",
                            "dateFormat",
                            "timestampFormat",
                            "timestampNTZFormat",
                            "locale"),
                    JsonReading.LENIENCIES.keySet())
            .flatMap(Collection::stream)
            .toList();

    private final Storage storage;
    private final TextScanner scanner;
    private final Memo<List<Object>, TextTable> tables = TextTable.memo();

    public JsonSource(Storage storage) {
        this.storage = storage;
        this.scanner = new TextScanner(storage);
    }

    @Override
    public Table table(Source source, List<StoredFile> files, Probe probe) {

        return tables.of(List.of(source, files), () -> describe(source, TextTable.nonEmpty(files), probe));
    }

    @Override
    public OpenScan scan(Scan scan, List<Split> splits, ReadCache cache) {
        return scanner.open(scan, splits, cache, new JsonReading(scan));
    }

    private TextTable describe(Source source, List<StoredFile> files, Probe probe) {
        Options options = new Options("reading JSON", source.options(), OPTIONS);
        ValueParser.check(source.options());
        TextLayout layout = TextLayout.of(options).withAnyUsualEnding();
        BadRecords badRecords = BadRecords.of(options, source.schema());
        Optional<TextHead> head = files.stream().findFirst().map(file -> TextHead.read(storage, file, layout, SAMPLE));
        boolean documents = options.flag(JsonReading.MULTI_LINE)
                || (badRecords.failJob()
                        && layout.lineSeparator().isEmpty()
                        && head.filter(JsonSource::isDocument).isPresent());
        Map<String, String> settled = new TreeMap<>(source.options());
        settled.put("mode", badRecords.mode().name());
        settled.put("multiline", String.valueOf(documents));
        List<Split> splits = documents ? Splits.merge(layout.splits(files)) : layout.splits(files);
        long rows = head.map(text -> Math.max(1, text.estimateLines(files))).orElse(0L);
        if (!source.schema().isEmpty()) {
            return new TextTable(
                    "json", JsonScan.DECLARED.settled(settled), checked(source, source.schema()), rows, splits);
        }
        TextTable survey = new TextTable(
                "json",
                JsonScan.SURVEY.settled(settled),
                List.of(new Field("finding", Primitive.STRING)),
                rows,
                splits);
        List<Field> schema = files.isEmpty() ? List.of() : inferred(survey, probe);
        if (schema.isEmpty()) {
            throw new PintailException(ErrorCode.BAD_FILE, source.path() + " is empty, so its columns are not known");
        }
        return new TextTable("json", JsonScan.INFERRED.settled(settled), checked(source, schema), rows, splits);
    }

    /** Each task looks at all of its objects, and reports only what it found. */
    private static List<Field> inferred(TextTable survey, Probe probe) {
        JsonShape objects = new JsonShape();
        for (List<String> row : survey.probe(probe, "SELECT DISTINCT c0 FROM " + KernelSql.input(0), 1)) {
            objects.add(Json.read(row.getFirst(), JsonShape.Finding.class));
        }
        return objects.fields();
    }

    /** Whether a file starts with an array, or with an object that goes on past its first line. */
    private static boolean isDocument(TextHead head) {
        List<String> lines = head.text()
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .limit(2)
                .toList();
        return !lines.isEmpty()
                && (lines.getFirst().startsWith("[")
                        || (lines.size() == 2
                                && lines.getFirst().startsWith("{")
                                && !lines.getFirst().endsWith("}")
                                && !lines.getLast().startsWith("{\"")));
    }

    private static List<Field> checked(Source source, List<Field> schema) {
        Schemas.badName(schema)
                .or(() -> schema.stream()
                        .filter(column -> !Schemas.isStorable(column.type()))
                        .map(column -> "a column of type " + column.type().typeName())
                        .findFirst())
                .ifPresent(problem -> {
                    throw new PintailException(
                            ErrorCode.UNSUPPORTED, source.path() + " has " + problem + ", which is not supported");
                });
        return schema;
    }
}
