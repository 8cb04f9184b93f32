package dev.pintail.sdk;

import java.util.Objects;

/** A session's view of its schemas, tables and views, under Spark's names. A table's name may have its schema before it. */
public final class Catalog {
    private final Runner runner;

    Catalog(Runner runner) {
        this.runner = runner;
    }

    public String currentDatabase() {
        return query("SHOW CURRENT SCHEMA").first().getString(1);
    }

    public void setCurrentDatabase(String name) {
        runner.define(Objects.requireNonNull(runner.analyse(runner.views().statement("USE " + Views.quoted(name)))
                .defined()));
    }

    /** With the column {@code name}. */
    public DataFrame listDatabases() {
        return query("SHOW SCHEMAS").toDF("name");
    }

    /** The tables and views of the current schema, and the temporary views, with the columns {@code database}, {@code name} and {@code isTemporary}. */
    public DataFrame listTables() {
        return tables("SHOW TABLES");
    }

    public DataFrame listTables(String database) {
        return tables("SHOW TABLES IN " + Views.quoted(database));
    }

    /** With the column {@code name}. */
    public DataFrame listColumns(String table) {
        return query("SHOW COLUMNS IN " + runner.views().spelled(table)).toDF("name");
    }

    public boolean databaseExists(String name) {
        return finds("USE " + Views.quoted(name));
    }

    /** Whether a table or a view has this name. */
    public boolean tableExists(String name) {
        return finds("SHOW TBLPROPERTIES " + runner.views().spelled(name));
    }

    public boolean tableExists(String database, String name) {
        return tableExists(Views.quoted(database) + "." + Views.quoted(name));
    }

    /** Drops a temporary view, and says whether there was one. */
    public boolean dropTempView(String name) {
        return runner.views().drop(name);
    }

    private DataFrame tables(String statement) {
        return query(statement).toDF("database", "name", "isTemporary");
    }

    private DataFrame query(String text) {
        return runner.query(text);
    }

    private boolean finds(String statement) {
        return runner.views().finds(statement);
    }
}
