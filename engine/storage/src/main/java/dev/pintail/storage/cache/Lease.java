package dev.pintail.storage.cache;

import dev.pintail.protocol.type.DataSize;
import java.nio.file.Path;
import java.util.List;

/** Local files that stay in the cache until this is closed. */
public interface Lease extends AutoCloseable {
    /** Takes charge of several leases, and has their files in turn. */
    static Lease all(List<Lease> leases) {
        return new Lease() {
            @Override
            public List<Path> files() {
                return leases.stream().flatMap(lease -> lease.files().stream()).toList();
            }

            @Override
            public DataSize fetched() {
                return leases.stream().map(Lease::fetched).reduce(DataSize.ZERO, DataSize::plus);
            }

            @Override
            public void close() {
                leases.forEach(Lease::close);
            }
        };
    }

    /** One file for each excerpt asked for, in that order. */
    List<Path> files();

    /** What had to be fetched from object storage. */
    DataSize fetched();

    @Override
    void close();
}
