package dev.pintail.connectors.format;

import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.cache.Lease;
import dev.pintail.storage.cache.ReadCache;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Local files that a task derives from its splits, and that go when it ends. */
public final class Scratch implements Lease {
    private final Storage storage;
    private final Path folder;
    private final List<LocalFile> copies;
    private final DataSize fetched;

    private Scratch(Storage storage, Path folder, List<LocalFile> copies, DataSize fetched) {
        this.storage = storage;
        this.folder = folder;
        this.copies = copies;
        this.fetched = fetched;
    }

    /** Takes the way to derive a split's files within a folder, which it must create. */
    public static Scratch of(
            Storage storage, ReadCache cache, List<Split> splits, BiFunction<Split, Path, List<LocalFile>> derive) {
        Path folder = cache.scratchFolder();
        try {
            List<LocalFile> copies = Parallel.map(
                            IntStream.range(0, splits.size()).boxed().toList(),
                            index -> derive.apply(splits.get(index), folder.resolve(index.toString())))
                    .stream()
                    .flatMap(List::stream)
                    .toList();
            boolean remote = Splits.file(splits.getFirst()).location() instanceof Location.S3;
            return new Scratch(storage, folder, copies, remote ? Splits.size(splits) : DataSize.ZERO);
        } catch (RuntimeException e) {
            storage.deleteFolder(new Location.Local(folder));
            throw e;
        }
    }

    /** A scan that takes charge of the files, given its query of them. */
    public OpenScan scan(Scan scan, Function<List<LocalFile>, String> query) {
        if (copies.isEmpty()) {
            close();
            return GeneratedScan.empty(scan);
        }
        return new FileScan(storage, query.apply(copies), copies, this, FileScan.Diagnosis.NONE);
    }

    @Override
    public List<Path> files() {
        return copies.stream().map(LocalFile::path).toList();
    }

    @Override
    public DataSize fetched() {
        return fetched;
    }

    @Override
    public void close() {
        storage.deleteFolder(new Location.Local(folder));
    }
}
