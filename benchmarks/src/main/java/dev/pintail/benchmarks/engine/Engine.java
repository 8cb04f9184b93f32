package dev.pintail.benchmarks.engine;

import dev.pintail.e2e.answers.Query;
import java.util.List;

/** A running engine. */
public interface Engine extends AutoCloseable {
    /** Answers a query, timed from its submission to its last row. */
    Measurement measure(Query query);

    /** The processes that do its work just now. */
    default List<ProcessHandle> processes() {
        return List.of(ProcessHandle.current());
    }

    @Override
    void close();
}
