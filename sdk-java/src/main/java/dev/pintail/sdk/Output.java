package dev.pintail.sdk;

import dev.pintail.protocol.dag.Sink;
import java.util.function.IntFunction;

/** Rows and where they go: one of the things that a job produces. {@link DataFrameWriter#to} makes one. */
public final class Output {
    private final Lineage lineage;
    private final IntFunction<Sink> sink;

    Output(Lineage lineage, IntFunction<Sink> sink) {
        this.lineage = lineage;
        this.sink = sink;
    }

    static Output rows(Lineage lineage) {
        return new Output(lineage, Sink.Collect::new);
    }

    Lineage lineage() {
        return lineage;
    }

    Sink sink() {
        return sink.apply(lineage.id());
    }
}
