package dev.pintail.benchmarks.engine;

import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobStatus;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A Pintail server, through its REST API. */
public final class PintailEngine implements Engine {
    private final Server server;
    private final Jobs jobs;
    private final JobSettings settings;

    public PintailEngine(Pintail pintail, JobSettings settings) {
        this.server = Server.start(pintail);
        this.jobs = server.jobs();
        this.settings = settings;
    }

    @Override
    public Measurement measure(Query query) {
        long start = System.nanoTime();
        JobStatus job = jobs.run(query, settings);
        Answer answer = jobs.answer(job);
        return new Measurement(answer, Duration.ofNanos(System.nanoTime() - start), job.metrics(), null);
    }

    @Override
    public List<ProcessHandle> processes() {
        return Stream.concat(Stream.of(server.invocation().process()), server.invocation().descendants().stream())
                .toList();
    }

    @Override
    public void close() {
        server.close();
    }
}
