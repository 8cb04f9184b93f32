package dev.pintail.connectors.format;

import dev.pintail.protocol.table.Table;
import dev.pintail.storage.StoredFile;
import java.util.List;

/** A table that was described from only some of its files, and so can say more of fewer. */
public interface Sampled extends Table {
    /** Some of its files, or none, as a table with the same columns. */
    Table over(List<StoredFile> files);
}
