package dev.pintail.planner;

import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Table;
import java.util.List;

/** Opens a job's sources. */
@FunctionalInterface
public interface TableOpener {
    /** May block while a sub-job infers the schema. */
    Table open(Source source);

    /** Says that these are likely to be opened next, so that their waits can overlap. No fault of theirs shows yet. */
    default void expect(List<Source> sources) {}
}
