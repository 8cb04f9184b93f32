package dev.pintail.benchmarks.engine;

import dev.pintail.e2e.answers.Query;

/** A running engine. */
public interface Engine extends AutoCloseable {
    /** Answers a query, timed from its submission to its last row. */
    Measurement measure(Query query);

    @Override
    void close();
}
