package dev.pintail.controlplane.driver;

import dev.pintail.controlplane.reach.Reach;
import dev.pintail.controlplane.store.CatalogStore;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.secret.SecretName;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import dev.pintail.tables.JobCatalog;
import dev.pintail.tables.catalog.Neighbours;
import dev.pintail.tables.catalog.RestCatalogs;
import dev.pintail.tables.catalog.StoredCatalog;
import dev.pintail.tables.catalog.TableCatalog;
import dev.pintail.tables.store.Entries;
import dev.pintail.tables.store.Warehouse;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Opens each tenant's catalogue. */
final class Catalogs {
    private final CatalogStore store;
    private final Reach reach;
    private final BiFunction<Tenant, SecretName, String> secrets;
    private final Map<Tenant, Warehouse> warehouses = new ConcurrentHashMap<>();
    private final Map<Tenant, RestCatalogs> servers = new ConcurrentHashMap<>();

    Catalogs(CatalogStore store, Reach reach, BiFunction<Tenant, SecretName, String> secrets) {
        this.store = store;
        this.reach = reach;
        this.secrets = secrets;
    }

    /** Takes what to record of the job along with a change. */
    JobCatalog forJob(Tenant tenant, String job, Supplier<Object> receipt) {
        Entries entries = store.of(tenant.name(), job, receipt);
        return new JobCatalog(
                entries, () -> tables(tenant, entries), warehouse(tenant), new Others(tenant, job, receipt));
    }

    JobCatalog forReading(Tenant tenant) {
        return forJob(tenant, "", () -> {
            throw new IllegalStateException("Only a job changes the catalogue");
        });
    }

    Warehouse warehouse(Tenant tenant) {
        return warehouses.computeIfAbsent(
                tenant, _ -> new Warehouse(reach.warehouse(tenant), reach.ofWarehouse(tenant), reach.of(tenant)));
    }

    /** Empty for one that is no longer declared. */
    Optional<Tenant> tenant(String name) {
        return reach.tenants().find(name);
    }

    private TableCatalog tables(Tenant tenant, Entries entries) {
        return tenant.tables()
                .catalog()
                .<TableCatalog>map(server -> {
                    Map<String, String> properties = new HashMap<>(server.properties());
                    server.secrets().forEach((property, name) -> properties.put(property, secrets.apply(tenant, name)));
                    return servers.computeIfAbsent(tenant, _ -> new RestCatalogs(warehouse(tenant)))
                            .connectedWith(properties);
                })
                .orElseGet(() -> new StoredCatalog(entries, warehouse(tenant)));
    }

    private final class Others implements Neighbours {
        private final Tenant self;
        private final String job;
        private final Supplier<Object> receipt;

        Others(Tenant self, String job, Supplier<Object> receipt) {
            this.self = self;
            this.job = job;
            this.receipt = receipt;
        }

        @Override
        public String self() {
            return self.name();
        }

        @Override
        public boolean exists(String tenant) {
            return tenant(tenant).isPresent();
        }

        @Override
        public Optional<Entries> entries(String owner) {
            return tenant(owner)
                    .filter(found -> found.tables().catalog().isEmpty())
                    .map(found -> store.of(found.name(), job, receipt));
        }

        @Override
        public Warehouse confinedTo(String owner, Location folder) {
            Storage storage = reach.ofTable(tenant(owner).orElseThrow(), folder);
            return new Warehouse(folder, storage, storage);
        }
    }
}
