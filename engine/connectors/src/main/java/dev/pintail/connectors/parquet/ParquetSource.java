package dev.pintail.connectors.parquet;

import dev.pintail.connectors.format.Memo;
import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.format.SourceFormat;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.ReadCache;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads Parquet. */
public final class ParquetSource implements SourceFormat {
    private final Storage storage;
    private final ParquetScanner scanner;
    private final Memo<StoredFile, ParquetFile> summaries = new Memo<>((_, file) -> file.heapBytes());
    private final Memo<ParquetFile.Group, Map<Integer, DictionarySample>> samples =
            new Memo<>((group, _) -> 320L * group.chunks().size());

    public ParquetSource(Storage storage) {
        this.storage = storage;
        this.scanner = new ParquetScanner(storage);
    }

    @Override
    public Table table(Source source, List<StoredFile> files, Probe probe) {
        List<ParquetFile> parquet = Parallel.map(files, this::summary);
        List<Field> schema = files.isEmpty()
                ? source.schema()
                : columnsAhead(source, files.getFirst()).orElseGet(() -> MergedSchema.of(parquet));
        List<ParquetFile.Group> groups =
                parquet.stream().flatMap(file -> file.groups(schema).stream()).toList();
        return new ParquetTable(
                schema,
                groups,
                groups.isEmpty()
                        ? Map.of()
                        : samples.of(groups.getFirst(), () -> DictionarySample.of(storage, groups.getFirst())),
                parquet.stream()
                        .filter(file -> ParquetScanner.hidesRowNumbers(file.schema()))
                        .map(file -> file.file().location().toString())
                        .collect(Collectors.toSet()),
                parquet.stream()
                        .map(ParquetFile::schema)
                        .distinct()
                        .anyMatch(stored -> !Set.copyOf(stored).containsAll(schema)));
    }

    @Override
    public OpenScan scan(Scan scan, List<Split> splits, ReadCache cache) {
        return scanner.open(scan, splits, cache);
    }

    @Override
    public Optional<List<Field>> columnsAhead(Source source, StoredFile first) {
        boolean merges = new Options("reading Parquet", source.options(), List.of("mergeSchema"))
                .choice("mergeSchema", "true", "false")
                .equals("true");
        if (!source.schema().isEmpty()) {
            return Optional.of(source.schema());
        }
        return merges ? Optional.empty() : Optional.of(summary(first).schema());
    }

    private ParquetFile summary(StoredFile file) {
        return summaries.of(file, () -> ParquetFile.of(file, Footer.read(storage, file)));
    }
}
