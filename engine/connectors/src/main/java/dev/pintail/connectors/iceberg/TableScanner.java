package dev.pintail.connectors.iceberg;

import dev.pintail.connectors.format.FileScan;
import dev.pintail.connectors.format.GeneratedScan;
import dev.pintail.connectors.format.LocalFile;
import dev.pintail.connectors.format.Memo;
import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Runs;
import dev.pintail.connectors.parquet.NumberedField;
import dev.pintail.connectors.parquet.NumberedFile;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.Lease;
import dev.pintail.storage.cache.ReadCache;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** Readies a table's data files and delete files for the kernel. A split has the row groups that start among its bytes. */
public final class TableScanner {
    private final Storage storage;
    private final ReadCache cache;
    private final Memo<StoredFile, NumberedFile> footers = new Memo<>((_, file) -> file.heapBytes());

    public TableScanner(Storage storage, ReadCache cache) {
        this.storage = storage;
        this.cache = cache;
    }

    public OpenScan open(Scan scan, List<Split> splits) {
        TableLayout layout = TableLayout.of(scan.options());
        List<List<Split>> byFile =
                Runs.of(splits, (split, next) -> split.location().equals(next.location()));
        Map<String, List<Piece>> deletes = deleteFiles(byFile);
        List<FileRead> reads = Parallel.map(byFile, ofFile -> read(scan, layout, ofFile)).stream()
                .flatMap(List::stream)
                .toList();
        if (reads.isEmpty()) {
            return GeneratedScan.empty(scan);
        }
        List<Piece> pieces = Stream.concat(
                        reads.stream().map(FileRead::piece),
                        deletes.values().stream().flatMap(List::stream))
                .toList();
        Lease lease = cache.lease(
                pieces.stream().flatMap(piece -> piece.excerpt().stream()).toList());
        try {
            Iterator<Path> fetched = lease.files().iterator();
            Function<Piece, LocalFile> place = piece -> piece.excerpt()
                    .map(excerpt -> new LocalFile(
                            excerpt.file(), fetched.next(), excerpt.span().start()))
                    .orElseGet(() -> LocalFile.inPlace(piece.file().file()));
            IdentityHashMap<Piece, LocalFile> files = new IdentityHashMap<>();
            pieces.forEach(piece -> files.put(piece, place.apply(piece)));
            String sql =
                    new TableQuery(scan, layout, deletes, piece -> Objects.requireNonNull(files.get(piece))).of(reads);
            return new FileScan(storage, sql, List.copyOf(files.values()), lease, FileScan.Diagnosis.NONE);
        } catch (RuntimeException e) {
            lease.close();
            throw e;
        }
    }

    private List<FileRead> read(Scan scan, TableLayout layout, List<Split> splits) {
        String path = splits.getFirst().location();
        FileNotes notes = FileNotes.of(splits.getFirst());
        NumberedFile file = footer(path);
        List<NumberedField> stored = layout.identify(file.fields(), path);
        Set<Integer> ids = new HashSet<>();
        scan.columns().stream()
                .filter(column -> column < layout.fields().size())
                .forEach(column -> ids.add(layout.fields().get(column).id()));
        RoaringBitmap deleted = new RoaringBitmap();
        for (FileNotes.Deletes deletes : notes.deletes()) {
            switch (deletes) {
                case FileNotes.Values values -> ids.addAll(values.ids());
                case FileNotes.Vector vector -> deleted.or(DeletionVectors.read(storage, find(vector.file()), vector));
                case FileNotes.Positions _ -> {}
            }
        }
        List<NumberedFile.Group> groups = file.groups().stream()
                .filter(group -> splits.stream()
                        .anyMatch(split -> split.from() <= group.offset() && group.offset() < split.to()))
                .toList();
        List<Integer> columns = IntStream.range(0, stored.size())
                .filter(i -> ids.contains(stored.get(i).id()))
                .boxed()
                .toList();
        return Piece.of(file, groups, columns).stream()
                .map(piece ->
                        new FileRead(path, piece, new Projection(stored, notes.constants()), notes.deletes(), deleted))
                .toList();
    }

    /** The whole of each Parquet file that deletes rows, by its path. */
    private Map<String, List<Piece>> deleteFiles(List<List<Split>> byFile) {
        List<String> paths = byFile.stream()
                .flatMap(splits -> FileNotes.of(splits.getFirst()).deletes().stream())
                .filter(deletes -> !(deletes instanceof FileNotes.Vector))
                .map(FileNotes.Deletes::file)
                .distinct()
                .toList();
        return Parallel.map(paths, path -> Map.entry(path, whole(footer(path)))).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static List<Piece> whole(NumberedFile file) {
        return Piece.of(
                file,
                file.groups(),
                IntStream.range(0, file.fields().size()).boxed().toList());
    }

    private NumberedFile footer(String path) {
        StoredFile file = find(path);
        return footers.of(file, () -> NumberedFile.read(storage, file));
    }

    private StoredFile find(String path) {
        return storage.find(Location.of(path))
                .orElseThrow(() -> new PintailException(
                        ErrorCode.INPUT_CHANGED,
                        path + " is gone. Its table has been dropped, or the snapshot has expired"));
    }
}
