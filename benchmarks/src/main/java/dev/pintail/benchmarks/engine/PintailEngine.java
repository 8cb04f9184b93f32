package dev.pintail.benchmarks.engine;

import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobStatus;
import java.time.Duration;

/** A Pintail server, through its REST API. */
final class PintailEngine implements Engine {
    private final Server server;
    private final Jobs jobs;
    private final JobSettings settings;

    PintailEngine(Pintail pintail, JobSettings settings) {
        this.server = Server.start(pintail);
        this.jobs = server.jobs();
        this.settings = settings;
    }

    @Override
    public Measurement measure(Query query) {
        long start = System.nanoTime();
        JobStatus job = jobs.run(query, settings);
        Answer answer = jobs.answer(job);
        return new Measurement(
                answer,
                Duration.ofNanos(System.nanoTime() - start),
                job.metrics().flightBytes(),
                null);
    }

    @Override
    public void close() {
        server.close();
    }
}
