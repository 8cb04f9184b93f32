package dev.pintail.connectors;

import dev.pintail.connectors.format.Probe;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Table;
import dev.pintail.storage.Storage;
import java.nio.file.Path;

/** Turns sources into tables, remembering footers and inferred schemas by file version. Safe for many threads. */
public final class Tables {
    public Tables(Storage storage) {}

    /** Lists a source's files and fixes them at their present versions. Blocks on storage and on the probe. */
    public Table open(Source source, Path workingDirectory, Probe probe) {
        throw new PintailException(ErrorCode.UNSUPPORTED, "Unknown format");
    }
}
