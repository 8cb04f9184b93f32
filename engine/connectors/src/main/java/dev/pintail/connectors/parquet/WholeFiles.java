package dev.pintail.connectors.parquet;

import dev.pintail.connectors.format.LocalFile;
import dev.pintail.connectors.format.Splits;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.Excerpt;
import dev.pintail.storage.cache.Lease;
import dev.pintail.storage.cache.ReadCache;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Those of a task's files that the kernel reads as they are: local ones, and copies of small remote ones. */
record WholeFiles(Map<StoredFile, LocalFile> files, Lease lease) {
    /** All of such a file arrives sooner than its footer and then its columns would. */
    private static final DataSize SMALL = new DataSize(512 << 10);

    /** Fetches each small file in one request. The caller closes the lease. */
    static WholeFiles among(List<Split> splits, ReadCache cache) {
        Map<StoredFile, LocalFile> files = new HashMap<>();
        List<Excerpt> copies = new ArrayList<>();
        splits.stream().map(Splits::file).distinct().forEach(file -> {
            if (file.location() instanceof Location.Local) {
                files.put(file, LocalFile.inPlace(file));
            } else if (isSmall(file)) {
                copies.add(Excerpt.of(file, file.extent()));
            }
        });
        Lease lease = cache.lease(copies);
        LocalFile.leased(copies, lease).forEach(copy -> files.put(copy.source(), copy));
        return new WholeFiles(files, lease);
    }

    static boolean isSmall(StoredFile file) {
        return !file.size().exceeds(SMALL);
    }

    Optional<LocalFile> of(StoredFile file) {
        return Optional.ofNullable(files.get(file));
    }

    /** The footer of any file, from its copy if there is one. */
    Footer footer(StoredFile file, Storage storage) {
        StoredFile nearest = of(file).filter(_ -> file.location() instanceof Location.S3)
                .flatMap(copy -> storage.find(new Location.Local(copy.path())))
                .orElse(file);
        return Footer.read(file, range -> storage.read(nearest, range));
    }
}
