package dev.pintail.planner.sql;

import dev.pintail.protocol.catalog.Metastore;
import dev.pintail.protocol.dag.Dag;
import dev.pintail.protocol.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers the queries that reading a statement depends on. Each method throws the mistakes in a DAG that has one sink. */
public interface Evaluator {
    /** Analyses the DAG, and runs nothing. */
    Checked check(Dag dag);

    /** Runs the DAG, whose columns are all strings and whose rows are few. */
    List<List<@Nullable String>> rows(Dag dag);

    Metastore metastore();

    /** Whether the request gives a table of this name a path. */
    boolean isGiven(String table);

    /** A query's columns, and whether it is free of random draws and users' code. */
    record Checked(List<Field> schema, boolean deterministic) {}
}
