package dev.pintail.connectors.csv;

import dev.pintail.connectors.format.FileScan;
import dev.pintail.connectors.format.Memo;
import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.SourceFormat;
import dev.pintail.connectors.format.Splits;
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
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.ReadCache;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads CSV. */
public final class CsvSource implements SourceFormat {
    private static final List<String> OPTIONS = List.of(
            "header",
            "inferSchema",
            "sep",
            "delimiter",
            "quote",
            "escape",
            "nullValue",
            "multiLine",
            "encoding",
            "mode");

    private final Storage storage;
    private final TextScanner scanner;
    private final Memo<List<Object>, TextTable> tables = TextTable.memo();

    public CsvSource(Storage storage) {
        this.storage = storage;
        this.scanner = new TextScanner(storage);
    }

    @Override
    public Table table(Source source, List<StoredFile> files, Probe probe) {
        return tables.of(List.of(source, files), () -> describe(source, TextTable.nonEmpty(files), probe));
    }

    @Override
    public OpenScan scan(Scan scan, List<Split> splits, ReadCache cache) {
        if (CsvCuts.isChecking(scan)) {
            return scanner.open(scan, splits, cache, batch -> CsvCuts.query(scan, batch), FileScan.Diagnosis.NONE);
        }
        CsvScan csv = CsvScan.of(scan.options());
        return scanner.open(
                scan,
                splits,
                cache,
                batch -> csv.query(scan, batch),
                (file, message) -> CsvScan.diagnose(scanner, file, message));
    }

    private TextTable describe(Source source, List<StoredFile> files, Probe probe) {
        Options options = new Options("reading CSV", source.options(), OPTIONS);
        TextOptions.check(options);
        List<Split> splits =
                options.flag("multiLine") ? Splits.merge(TextTable.chunks(files)) : TextTable.chunks(files);
        CsvHeads heads = new CsvHeads(storage, files);
        Optional<TextHead> first = heads.first();
        if (!source.schema().isEmpty()) {
            source.schema().forEach(CsvSource::checkDeclared);
            CsvDialect dialect =
                    first.map(head -> CsvDialect.of(options, head)).orElseGet(() -> CsvDialect.of(options));
            first.filter(_ -> dialect.header()).ifPresent(head -> heads.checkHeaders(dialect, head));
            long rows = first.map(head -> head.estimateLines(files)).orElse(0L);
            return new TextTable("csv", new CsvScan(dialect, true).settled(), source.schema(), rows, splits);
        }
        TextHead head = first.orElseThrow(() ->
                new PintailException(ErrorCode.BAD_FILE, source.path() + " is empty, so its columns are not known"));
        // Finding the header may take a look at the types, which need not then be inferred again.
        Map<CsvDialect, CsvInference> inferred = new HashMap<>();
        Function<CsvDialect, CsvInference> typed = dialect -> inferred.computeIfAbsent(
                dialect, _ -> CsvInference.of(heads.table(dialect, head, CsvCuts.safe(splits, dialect, probe)), probe));
        CsvDialect dialect = source.format() == null
                ? CsvDetector.detect(
                        head, candidate -> typed.apply(candidate).table().schema())
                : CsvDialect.of(options, head);
        if (dialect.header()) {
            heads.checkHeaders(dialect, head);
        }
        if (source.format() == null && !CsvDetector.isPartFile(head)) {
            return asSpreadsheet(source, dialect, typed.apply(dialect));
        }
        return source.format() == null || options.flag("inferSchema")
                ? typed.apply(dialect).table()
                : heads.table(dialect, head, splits);
    }

    /** A spreadsheet saves its empty rows and its sums along with the data, whereas all of a job's records are rows. */
    private static TextTable asSpreadsheet(Source source, CsvDialect dialect, CsvInference inferred) {
        TextTable table = inferred.table();
        if (inferred.hasTotals()) {
            throw CsvDetector.notData(source.path() + " has a row of totals, labelled in the column '"
                    + table.schema().getFirst().name() + "'");
        }
        // The filter makes the kernel read every column, so only tables that need it have it.
        CsvScan scan = new CsvScan(dialect, false, inferred.hasEmptyRecords());
        return new TextTable(table.format(), scan.settled(), table.schema(), table.rows(), table.splits());
    }

    private static void checkDeclared(Field column) {
        if (!Schemas.isFlatText(column.type())) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "CSV cannot hold the column '" + column.name() + "' of type "
                            + column.type().typeName());
        }
    }
}
