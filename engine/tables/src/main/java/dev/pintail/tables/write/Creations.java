package dev.pintail.tables.write;

import dev.pintail.protocol.catalog.IfExists;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.exceptions.AlreadyExistsException;

/** Commits new tables. */
public final class Creations {
    private Creations() {}

    /** Returns false if another job has taken the name meanwhile, and that is no mistake. */
    public static boolean commit(Transaction creation, IfExists ifExists) {
        try {
            creation.commitTransaction();
            return true;
        } catch (AlreadyExistsException e) {
            if (ifExists == IfExists.IGNORE) {
                return false;
            }
            throw e;
        }
    }
}
