package dev.pintail.connectors.json;

import dev.pintail.connectors.format.Memo;
import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.SourceFormat;
import dev.pintail.connectors.text.TextHead;
import dev.pintail.connectors.text.TextOptions;
import dev.pintail.connectors.text.TextScanner;
import dev.pintail.connectors.text.TextTable;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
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
import java.util.List;

/** Reads JSON Lines. */
public final class JsonSource implements SourceFormat {
    private static final DataSize SAMPLE = new DataSize(256 << 10);

    private final Storage storage;
    private final TextScanner scanner;
    private final Memo<List<Object>, TextTable> tables = TextTable.memo();

    public JsonSource(Storage storage) {
        this.storage = storage;
        this.scanner = new TextScanner(storage);
    }

    @Override
    public Table table(Source source, List<StoredFile> files, Probe probe) {
        Options options = new Options("reading JSON", source.options(), List.of("multiLine", "encoding", "mode"));
        TextOptions.check(options);
        options.choice("multiLine", "false");
        return tables.of(List.of(source, files), () -> describe(source, TextTable.nonEmpty(files), probe));
    }

    @Override
    public OpenScan scan(Scan scan, List<Split> splits, ReadCache cache) {
        JsonScan json = JsonScan.of(scan.options());
        return scanner.open(
                scan,
                splits,
                cache,
                batch -> json.query(scan, batch),
                (file, message) -> JsonScan.diagnose(scanner, file, message));
    }

    private TextTable describe(Source source, List<StoredFile> files, Probe probe) {
        List<Split> splits = TextTable.chunks(files);
        long rows = files.isEmpty()
                ? 0
                : TextHead.read(storage, files.getFirst(), SAMPLE).estimateLines(files);
        if (!source.schema().isEmpty()) {
            return new TextTable("json", JsonScan.DECLARED.settled(), checked(source, source.schema()), rows, splits);
        }
        TextTable lines = new TextTable(
                "json", JsonScan.LINES.settled(), List.of(new Field("line", Primitive.STRING)), rows, splits);
        List<Field> schema = files.isEmpty() ? List.of() : JsonInference.schema(source.path(), lines, probe);
        if (schema.isEmpty()) {
            throw new PintailException(ErrorCode.BAD_FILE, source.path() + " is empty, so its columns are not known");
        }
        return new TextTable("json", JsonScan.INFERRED.settled(), checked(source, schema), rows, splits);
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
