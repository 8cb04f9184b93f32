package dev.pintail.benchmarks.engine;

import dev.pintail.e2e.product.Jobs;
import dev.pintail.protocol.job.JobSettings;
import java.io.IOException;

/** An engine in one configuration. Earlier ones are trusted more: the first in a run gives the expected answers. */
public enum Contender {
    SPARK("Spark"),
    COMET("Spark with Comet"),
    PINTAIL_2("Pintail, 2 executors"),
    PINTAIL("Pintail"),
    DUCKDB("DuckDB");

    private final String title;

    Contender(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** Whether it promises Spark's column names, types and digits. */
    public boolean followsSpark() {
        return this != DUCKDB;
    }

    public Engine start(Setup setup) throws IOException {
        return switch (this) {
            case SPARK -> new Peer(PeerCommands.spark(setup), setup.scratch());
            case COMET -> new Peer(PeerCommands.comet(setup), setup.scratch());
            case PINTAIL_2 -> new PintailEngine(setup.pintail(), Jobs.executors(2));
            case PINTAIL -> new PintailEngine(setup.pintail(), JobSettings.DEFAULT);
            case DUCKDB -> new Peer(PeerCommands.duckDb(setup), setup.scratch());
        };
    }
}
