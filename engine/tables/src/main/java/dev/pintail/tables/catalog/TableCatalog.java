package dev.pintail.tables.catalog;

import dev.pintail.protocol.catalog.QualifiedName;
import dev.pintail.storage.Location;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;

/** Lists a tenant's schemas and Iceberg tables. */
public interface TableCatalog {
    /** In order. */
    List<String> schemas();

    Map<String, String> properties(String schema);

    /** Returns false if it exists. */
    boolean createSchema(String schema, Map<String, String> properties);

    /** Throws if it holds anything. */
    void dropEmptySchema(String schema);

    /** Drops a schema with all that it holds. */
    void dropSchema(String schema);

    List<String> tables(String schema);

    Optional<Table> load(QualifiedName name);

    /**
     * Begins a table, which nobody sees until the transaction is committed.
     *
     * @param id of the write, which is the same if its job is resumed
     */
    Transaction create(
            QualifiedName name, String id, Schema schema, PartitionSpec spec, Map<String, String> properties);

    /** Begins to replace a table that was loaded from here, which keeps its folder and its history. */
    Transaction replace(
            QualifiedName name, Table old, Schema schema, PartitionSpec spec, Map<String, String> properties);

    /** Gives a table another name in its schema. */
    void rename(QualifiedName from, QualifiedName to);

    /** Drops a table, if it exists, and leaves its files. */
    void drop(QualifiedName name);

    /** Drops a table, and asks whoever owns its files to delete them. */
    void purge(QualifiedName name);

    /** By the names of a schema's tables, the folders that are ours to delete once those have been dropped. */
    Map<String, Location> folders(String schema);
}
