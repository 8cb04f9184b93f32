package dev.pintail.connectors.format;

import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.ReadCache;
import java.util.List;
import java.util.Optional;

/** Reads one format. The control plane calls {@link #table}, and executors {@link #scan}, from many threads. */
public interface SourceFormat {
    /** Describes a source, given its files: at least one, unless the format generates its rows. */
    Table table(Source source, List<StoredFile> files, Probe probe);

    /**
     * The table's columns, if they are known without a look at any file but the first. {@link #table} may then be
     * asked, with them declared, about only some of the files or none.
     */
    default Optional<List<Field>> columnsAhead(Source source, StoredFile first) {
        return Optional.empty();
    }

    /** Readies one or more splits of such a table. */
    OpenScan scan(Scan scan, List<Split> splits, ReadCache cache);
}
