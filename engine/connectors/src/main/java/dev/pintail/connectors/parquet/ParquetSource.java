package dev.pintail.connectors.parquet;

import dev.pintail.connectors.format.Memo;
import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.SourceFormat;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.ReadCache;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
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
        // Files must agree on their columns, so merging their schemas changes nothing.
        new Options("reading Parquet", source.options(), List.of("mergeSchema")).flag("mergeSchema");
        List<ParquetFile> parquet =
                Parallel.map(files, file -> summaries.of(file, () -> ParquetFile.of(file, Footer.read(storage, file))));
        List<Field> schema = source.schema().isEmpty() ? widest(parquet).schema() : source.schema();
        String origin =
                source.schema().isEmpty() ? widest(parquet).file().location().toString() : "the given schema";
        BiPredicate<DataType, DataType> readsAs = source.schema().isEmpty() ? DataType::equals : Widening::allows;
        List<ParquetFile.Group> groups = parquet.stream()
                .flatMap(file -> file.groups(schema, readsAs, column -> mismatch(file, column, origin)).stream())
                .toList();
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
                schema.stream().anyMatch(column -> isStoredInSeveralTypes(column, parquet)));
    }

    @Override
    public OpenScan scan(Scan scan, List<Split> splits, ReadCache cache) {
        return scanner.open(scan, splits, cache);
    }

    private static boolean isStoredInSeveralTypes(Field column, List<ParquetFile> files) {
        return files.stream()
                        .flatMap(
                                file -> Schemas.position(file.schema(), column.name()).map(file.schema()::get).stream())
                        .map(Field::type)
                        .distinct()
                        .count()
                > 1;
    }

    /** If every file has all of this one's columns, none has any other. */
    private static ParquetFile widest(List<ParquetFile> files) {
        return Collections.max(
                files, Comparator.comparingInt(file -> file.schema().size()));
    }

    private static PintailException mismatch(ParquetFile file, Field column, String origin) {
        String found = file.schema().stream()
                .filter(field -> field.name().equalsIgnoreCase(column.name()))
                .map(field -> "is " + field.type().typeName())
                .findFirst()
                .orElse("is missing");
        return new PintailException(
                ErrorCode.UNSUPPORTED,
                "The column '%s' is %s in %s but %s in %s. Parquet files whose columns differ cannot be read as one table"
                        .formatted(
                                column.name(),
                                column.type().typeName(),
                                origin,
                                found,
                                file.file().location()));
    }
}
