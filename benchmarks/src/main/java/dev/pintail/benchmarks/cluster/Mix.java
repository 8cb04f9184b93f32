package dev.pintail.benchmarks.cluster;

import dev.pintail.sdk.Session;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Bursts of jobs that arrive together. The middle burst has one job that needs a larger class. */
public final class Mix {
    private static final int JOBS_IN_A_BURST = 6;

    private final List<List<Consumer<Session>>> bursts = new ArrayList<>();

    public Mix(long seed, int burstCount) {
        Random random = new Random(seed);
        for (int burst = 0; burst < burstCount; burst++) {
            List<Consumer<Session>> jobs = new ArrayList<>();
            for (int job = 0; job < JOBS_IN_A_BURST; job++) {
                Kind kind = burst == burstCount / 2 && job == 0
                        ? Kind.HUNGRY
                        : random.nextBoolean() ? Kind.QUERY : Kind.PIPELINE;
                int size = 1 + random.nextInt(Kind.LARGEST_SIZE);
                jobs.add(session -> kind.run(session, size));
            }
            bursts.add(jobs);
        }
    }

    public int bursts() {
        return bursts.size();
    }

    /** Runs each kind once, so that the service has compiled its code and knows the jobs' memory. */
    static void rehearse(Session session) {
        Stream.of(Kind.values()).forEach(kind -> kind.run(session, 1));
    }

    /**
     * Starts a burst each period, or as soon as the last has ended if that is later.
     *
     * @return the mean time from a job's submission to its answer
     */
    Duration run(Session session, Duration period) throws InterruptedException {
        Instant start = Instant.now();
        List<Duration> times = new ArrayList<>();
        ExecutorService threads = Executors.newFixedThreadPool(JOBS_IN_A_BURST);
        try {
            for (int burst = 0; burst < bursts.size(); burst++) {
                Instant due = start.plus(period.multipliedBy(burst));
                TimeUnit.MILLISECONDS.sleep(Duration.between(Instant.now(), due).toMillis());
                bursts.get(burst).stream()
                        .map(job -> CompletableFuture.supplyAsync(() -> time(() -> job.accept(session)), threads))
                        .toList()
                        .forEach(time -> times.add(time.join()));
            }
        } finally {
            threads.shutdown();
        }
        return times.stream().reduce(Duration.ZERO, Duration::plus).dividedBy(times.size());
    }

    static Duration time(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return Duration.ofNanos(System.nanoTime() - start);
    }
}
