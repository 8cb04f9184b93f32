package dev.pintail.tables.catalog;

import dev.pintail.tables.store.Warehouse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps one tenant's connection to its REST catalogue, until its credential changes. */
public final class RestCatalogs {
    private final Warehouse warehouse;
    private Map<String, String> connectedWith = Map.of();
    private @Nullable RestCatalog connection;

    public RestCatalogs(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** Takes the properties of Iceberg's client. */
    public synchronized TableCatalog connectedWith(Map<String, String> properties) {
        if (connection != null && properties.equals(connectedWith)) {
            return connection;
        }
        RestCatalog fresh = new RestCatalog(properties, warehouse);
        try (RestCatalog _ = connection) {
            connection = fresh;
            connectedWith = Map.copyOf(properties);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return fresh;
    }
}
