package dev.pintail.connectors;

import dev.pintail.connectors.format.OpenScan;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.storage.Storage;
import dev.pintail.storage.cache.ReadCache;
import java.util.List;

/** Readies tasks' parts of tables for the kernel. Safe for many threads. */
public final class Scans {
    public Scans(Storage storage, ReadCache cache) {}

    /** Fetches what the splits need, if anything. An interrupt cancels the wait. There may be no splits. */
    public OpenScan open(Scan scan, List<Split> splits) {
        throw new PintailException(ErrorCode.UNSUPPORTED, "Unknown format");
    }
}
