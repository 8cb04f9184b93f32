package dev.pintail.tables.store;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;

/**
 * The storage that one tenant's tables may use.
 *
 * @param root where new tables go
 * @param own a view of nothing but the tenant's warehouse, which its jobs cannot reach by a path
 * @param reach what its jobs can reach, for tables that another catalogue keeps elsewhere
 */
public record Warehouse(Location root, Storage own, Storage reach) {
    /** The view through which to use a place. */
    public Storage at(Location place) {
        return own.mayRead(place) ? own : reach;
    }

    /** Refuses a file that a table names and that its tenant may not read, since executors take the service's word. */
    public void checkReadable(String file) {
        Location place = Location.of(file);
        if (!own.mayRead(place) && !reach.mayRead(place)) {
            throw new PintailException(
                    ErrorCode.ACCESS_DENIED, "The table has the file " + file + ", which this tenant may not read");
        }
    }
}
