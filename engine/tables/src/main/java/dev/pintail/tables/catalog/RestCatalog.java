package dev.pintail.tables.catalog;

import dev.pintail.protocol.catalog.QualifiedName;
import dev.pintail.storage.Location;
import dev.pintail.tables.store.StorageIo;
import dev.pintail.tables.store.Warehouse;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SessionCatalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;

/** The tables of an Iceberg REST catalogue. Their files are reached as the tenant's own are, whatever the server offers. */
final class RestCatalog implements TableCatalog, Closeable {
    private final SessionCatalog.SessionContext session = SessionCatalog.SessionContext.createEmpty();
    private final RESTSessionCatalog server;

    /** Connects, with the properties of Iceberg's client. */
    RestCatalog(Map<String, String> properties, Warehouse warehouse) {
        server = new RESTSessionCatalog(
                settled -> HTTPClient.builder(settled)
                        .uri(settled.get(CatalogProperties.URI))
                        .withHeaders(RESTUtil.configHeaders(settled))
                        .build(),
                (_, _) -> new StorageIo(warehouse));
        server.initialize(QualifiedName.CATALOG, properties);
    }

    @Override
    public List<String> schemas() {
        return server.listNamespaces(session, Namespace.empty()).stream()
                .map(Namespace::toString)
                .sorted()
                .toList();
    }

    @Override
    public boolean createSchema(String schema, Map<String, String> properties) {
        try {
            server.createNamespace(session, Namespace.of(schema), new HashMap<>(properties));
            return true;
        } catch (AlreadyExistsException e) {
            return false;
        }
    }

    @Override
    public void dropSchema(String schema) {
        server.listTables(session, Namespace.of(schema)).forEach(table -> server.dropTable(session, table));
        dropEmptySchema(schema);
    }

    @Override
    public void dropEmptySchema(String schema) {
        server.dropNamespace(session, Namespace.of(schema));
    }

    @Override
    public List<String> tables(String schema) {
        return server.listTables(session, Namespace.of(schema)).stream()
                .map(TableIdentifier::name)
                .toList();
    }

    @Override
    public Optional<Table> load(QualifiedName name) {
        try {
            return Optional.of(server.loadTable(session, identifier(name)));
        } catch (NoSuchTableException e) {
            return Optional.empty();
        }
    }

    @Override
    public Transaction create(
            QualifiedName name, String id, Schema schema, PartitionSpec spec, Map<String, String> properties) {
        return builder(name, schema, spec, properties).createTransaction();
    }

    @Override
    public Transaction replace(
            QualifiedName name, Table old, Schema schema, PartitionSpec spec, Map<String, String> properties) {
        return builder(name, schema, spec, properties).replaceTransaction();
    }

    @Override
    public Map<String, String> properties(String schema) {
        return server.loadNamespaceMetadata(session, Namespace.of(schema));
    }

    @Override
    public void rename(QualifiedName from, QualifiedName to) {
        server.renameTable(session, identifier(from), identifier(to));
    }

    @Override
    public void drop(QualifiedName name) {
        server.dropTable(session, identifier(name));
    }

    @Override
    public void purge(QualifiedName name) {
        server.purgeTable(session, identifier(name));
    }

    @Override
    public Map<String, Location> folders(String schema) {
        return Map.of();
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    private Catalog.TableBuilder builder(
            QualifiedName name, Schema schema, PartitionSpec spec, Map<String, String> properties) {
        return server.buildTable(session, identifier(name), schema)
                .withPartitionSpec(spec)
                .withProperties(properties);
    }

    private static TableIdentifier identifier(QualifiedName name) {
        return TableIdentifier.of(name.schema(), name.name());
    }
}
