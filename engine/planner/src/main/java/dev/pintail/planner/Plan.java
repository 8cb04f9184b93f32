package dev.pintail.planner;

import dev.pintail.protocol.catalog.CatalogChange;
import dev.pintail.protocol.catalog.FolderDefinition;
import dev.pintail.protocol.catalog.QualifiedName;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.type.Field;
import java.util.List;

/** What a job's request comes to. */
public sealed interface Plan {
    /** A valid definition, with the statements that make it hold in later jobs. There is nothing to run. */
    record Definition(Outcome.Defined outcome) implements Plan {
        public Definition(List<String> statements) {
            this(new Outcome.Defined(statements));
        }
    }

    /** A change to the catalogue, for the driver to make. */
    record Change(CatalogChange change) implements Plan {}

    /** Rows to be written into a folder, which is then registered under a name. */
    record NewFolder(Query query, QualifiedName name, FolderDefinition folder) implements Plan {}

    /** The answer to an {@code EXPLAIN}. */
    record Explanation(String text) implements Plan {}

    /** An {@code EXPLAIN ANALYZE}: rows to be computed for one output that drops them, in place of their target. */
    record Measurement(Target target, StagePlanner stages) implements Plan {}

    /** Rows to be computed and sent to sinks. */
    record Query(List<Target> targets, StagePlanner stages) implements Plan {}

    /** A sink, and the columns of the rows that it gets. */
    record Target(Sink sink, List<Field> schema) {}
}
