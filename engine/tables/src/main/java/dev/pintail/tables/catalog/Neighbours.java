package dev.pintail.tables.catalog;

import dev.pintail.storage.Location;
import dev.pintail.tables.store.Entries;
import dev.pintail.tables.store.Warehouse;
import java.util.Optional;

/** The other tenants, as one tenant's job may know them. */
public interface Neighbours {
    /** The name of the job's own tenant. */
    String self();

    boolean exists(String tenant);

    /** Another tenant's rows in the store, unless it is unknown or keeps its tables elsewhere. */
    Optional<Entries> entries(String owner);

    /** Storage that reaches nothing but one folder of the owner's warehouse. */
    Warehouse confinedTo(String owner, Location folder);
}
