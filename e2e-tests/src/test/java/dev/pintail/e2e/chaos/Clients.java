package dev.pintail.e2e.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.support.Project;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.SessionBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Programs that run jobs through the SDK side by side, as fast as they are let. They retry nothing themselves. */
final class Clients implements AutoCloseable {
    private static final String CLASS_PATH = "java.class.path";

    private final Replicas replicas;
    private final Workload workload;
    private final long seed;
    private final String wholeClassPath = System.getProperty(CLASS_PATH);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Semaphore allowed = new Semaphore(0);
    private final Semaphore begun = new Semaphore(0);
    private final Set<String> underWay = ConcurrentHashMap.newKeySet();
    private final Outcomes outcomes =
            new Outcomes(new CopyOnWriteArrayList<>(), new CopyOnWriteArrayList<>(), new CopyOnWriteArrayList<>());

    /** The jobs, by how they ended. */
    record Outcomes(List<String> right, List<String> wrong, List<String> errors) {}

    Clients(Replicas replicas, Workload workload, long seed) {
        this.replicas = replicas;
        this.workload = workload;
        this.seed = seed;
        replicas.leader();
        try (Session session = replicas.connect(0, settings())) {
            workload.writeInput(session);
        }
        // The SDK ships this, and each new executor would fetch all of the tests' libraries through the proxy.
        System.setProperty(
                CLASS_PATH,
                Project.ROOT.resolve("e2e-tests/target/test-classes").toString());
    }

    void start(int clients, int jobs) {
        List<Workload.Kind> kinds = IntStream.range(0, jobs)
                .mapToObj(job -> Workload.Kind.values()[job % Workload.Kind.values().length])
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(kinds, new Random(seed));
        AtomicInteger next = new AtomicInteger();
        for (int i = 0; i < clients; i++) {
            int client = i;
            threads.execute(() -> {
                try (Session session = replicas.connect(client, settings())) {
                    for (int job = next.getAndIncrement(); job < jobs; job = next.getAndIncrement()) {
                        allowed.acquire();
                        run(new Workload.Order(kinds.get(job), job, client), session);
                    }
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            });
        }
    }

    /** Returns when so many more jobs have begun. */
    void letStart(int jobs) throws InterruptedException {
        allowed.release(jobs);
        assertInTime(begun.tryAcquire(jobs, Replicas.PATIENCE.toSeconds(), TimeUnit.SECONDS));
    }

    boolean areIdle() {
        return underWay.isEmpty();
    }

    Outcomes finish() throws InterruptedException {
        threads.shutdown();
        assertInTime(threads.awaitTermination(Replicas.PATIENCE.toSeconds(), TimeUnit.SECONDS));
        return outcomes;
    }

    @Override
    public void close() {
        threads.shutdownNow();
        System.setProperty(CLASS_PATH, wholeClassPath);
    }

    private void run(Workload.Order order, Session session) {
        underWay.add(order.toString());
        begun.release();
        try {
            workload.run(order, session);
            outcomes.right().add(order.toString());
        } catch (PintailException e) {
            outcomes.errors().add(order + ": " + e.failure());
        } catch (AssertionError | RuntimeException e) {
            outcomes.wrong().add(order + ": " + e);
        } finally {
            underWay.remove(order.toString());
        }
    }

    private void assertInTime(boolean inTime) {
        assertThat(inTime).withFailMessage("These jobs hang: %s", underWay).isTrue();
    }

    private static SessionBuilder settings() {
        return Session.builder().executors(2);
    }
}
