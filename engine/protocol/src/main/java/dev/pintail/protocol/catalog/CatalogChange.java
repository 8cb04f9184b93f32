package dev.pintail.protocol.catalog;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A change that needs no rows to be computed. Dropping what is already gone does nothing. */
public sealed interface CatalogChange {
    /** Creates an empty schema. */
    record CreateSchema(String schema, Map<String, String> properties, IfExists ifExists) implements CatalogChange {}

    /** Drops a schema, which must be empty unless the drop cascades. */
    record DropSchema(String schema, boolean cascades) implements CatalogChange {}

    /** Creates a SQL function. */
    record CreateFunction(QualifiedName function, FunctionDefinition definition, IfExists ifExists)
            implements CatalogChange {}

    /** Drops a SQL function. */
    record DropFunction(QualifiedName function) implements CatalogChange {}

    /** Creates an empty table. */
    record CreateTable(QualifiedName table, TableDefinition definition, IfExists ifExists) implements CatalogChange {}

    /** Creates or replaces a view or a registered folder. */
    record Define(QualifiedName name, Definition definition, IfExists ifExists) implements CatalogChange {}

    /** Gives a table or a view another name in its schema. */
    record Rename(QualifiedName from, String name) implements CatalogChange {}

    /** Changes a table's definition, in one commit. */
    record Alter(QualifiedName table, List<Alteration> alterations) implements CatalogChange {}

    /** Leaves another tenant with exactly this privilege on a table, or with none. */
    record Grant(
            QualifiedName table, String tenant, @Nullable Privilege privilege) implements CatalogChange {}

    /** Drops a table or a view. A table's files go with it if it is in the warehouse, or if another catalogue is asked to purge it. */
    record DropTable(QualifiedName table, boolean purges) implements CatalogChange {}

    /** Deletes the rows whose partition columns have these values, given as text. With none, it deletes all rows. */
    record Truncate(QualifiedName table, Map<String, @Nullable String> partition) implements CatalogChange {}

    /** Adds columns or fields, which are null in the rows that are there. */
    record AddColumns(QualifiedName table, List<NewColumn> columns) implements CatalogChange {}

    /** Forgets the snapshots from before a time, but for the newest few, and deletes the files that only they need. */
    record ExpireSnapshots(
            QualifiedName table,
            @Nullable Instant olderThan,
            @Nullable Integer retainLast) implements CatalogChange {}

    /**
     * A column to add, which goes last unless it is first or after another.
     *
     * @param parent the path of the struct that gets it; empty for the table itself
     */
    record NewColumn(
            List<String> parent,
            TableColumn column,
            boolean first,
            @Nullable String after) {}
}
