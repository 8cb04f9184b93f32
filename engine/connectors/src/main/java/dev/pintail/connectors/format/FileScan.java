package dev.pintail.connectors.format;

import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.Storage;
import dev.pintail.storage.cache.Lease;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A scan of files that are read in place or leased from the cache. */
public final class FileScan implements OpenScan {
    private final Storage storage;
    private final String sql;
    private final List<LocalFile> files;
    private final Lease lease;
    private final Diagnosis diagnosis;

    /** Takes charge of the lease. */
    public FileScan(Storage storage, String sql, List<LocalFile> files, Lease lease, Diagnosis diagnosis) {
        this.storage = storage;
        this.sql = sql;
        this.files = files;
        this.lease = lease;
        this.diagnosis = diagnosis;
    }

    @Override
    public String sql() {
        return sql;
    }

    @Override
    public List<Path> files() {
        // The kernel checks a pattern against its allowed paths, and then what the pattern matches.
        return files.stream()
                .flatMap(file -> Stream.of(file.path(), Path.of(file.pattern())))
                .distinct()
                .toList();
    }

    @Override
    public DataSize fetched() {
        return lease.fetched();
    }

    @Override
    public String explain(String kernelMessage) {
        return files.stream()
                .filter(file -> kernelMessage.contains(file.path().toString()))
                .max(Comparator.comparingInt(file -> file.path().toString().length()))
                .map(file -> diagnosis
                        .of(file, kernelMessage)
                        .orElseGet(() -> kernelMessage.replace(
                                file.path().toString(), file.source().location().toString())))
                .orElse(kernelMessage);
    }

    @Override
    public void checkUnchanged() {
        files.stream()
                .filter(LocalFile::isInPlace)
                .map(LocalFile::source)
                .distinct()
                .forEach(storage::checkUnchanged);
    }

    @Override
    public void close() {
        lease.close();
    }

    /** A format's reading of a kernel error that names one of its files. */
    @FunctionalInterface
    public interface Diagnosis {
        /** Leaves every error in the kernel's words. */
        Diagnosis NONE = (_, _) -> Optional.empty();

        /** Says where the file is at fault and how, if the format can tell better than the kernel did. */
        Optional<String> of(LocalFile file, String kernelMessage);
    }
}
