package dev.pintail.benchmarks.soak;

import dev.pintail.e2e.product.Server;
import dev.pintail.sdk.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Clients that run jobs all at once, in waves. Half keep one session throughout, and half open one for each wave. */
public final class Crowd implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final Server server;
    private final Path folder;
    private final List<Session> sessions = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger right = new AtomicInteger();
    private final List<String> faults = new CopyOnWriteArrayList<>();

    public Crowd(Server server, int clients, Path folder) {
        this.server = server;
        this.folder = folder;
        for (int client = 0; client < clients; client++) {
            sessions.add(server.connect(Session.builder()));
        }
    }

    /** Runs the jobs with these numbers, and returns when all have ended. */
    public void run(int from, int to) throws InterruptedException {
        AtomicInteger next = new AtomicInteger(from);
        List<Callable<Boolean>> clients = new ArrayList<>();
        for (int i = 0; i < sessions.size(); i++) {
            if (i % 2 == 1) {
                sessions.set(i, server.connect(Session.builder())).close();
            }
            Errand.Client client = new Errand.Client(sessions.get(i), server.jobs(), folder.resolve("client-" + i));
            clients.add(() -> {
                for (int number = next.getAndIncrement(); number < to; number = next.getAndIncrement()) {
                    run(client, number);
                }
                return true;
            });
        }
        if (threads.invokeAll(clients, PATIENCE.toSeconds(), TimeUnit.SECONDS).stream()
                .anyMatch(Future::isCancelled)) {
            throw new IllegalStateException("Some of jobs " + from + " to " + to + " had not ended after " + PATIENCE);
        }
    }

    /** How many jobs have ended as they should. */
    public int right() {
        return right.get();
    }

    public List<String> faults() {
        return faults;
    }

    @Override
    public void close() {
        threads.shutdownNow();
        sessions.forEach(Session::close);
    }

    private void run(Errand.Client client, int number) {
        Errand errand = List.of(Errand.values()).get(number % Errand.values().length);
        try {
            errand.run(client, number);
            right.incrementAndGet();
        } catch (IOException | RuntimeException e) {
            faults.add("Job " + number + ", " + errand + ": " + e.getMessage());
        }
    }
}
