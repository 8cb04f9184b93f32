package dev.pintail.e2e.chaos;

import static org.awaitility.Awaitility.await;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.sdk.client.ServiceClient;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Kills and freezes the replicas' own processes, dealing each kind of fault once before any kind again. */
final class Saboteur {
    /** Longer than the lease, and than an executor may be silent. */
    private static final Duration LONG_FREEZE = Replicas.EXECUTOR_SILENCE.plusSeconds(3);

    private static final Duration SHORT_FREEZE = Duration.ofSeconds(1);
    private static final int MOST_DELAY_MILLIS = 700;

    private final Replicas replicas;
    private final Clients clients;
    private final Random random;
    private final List<Fault> deck = new ArrayList<>();
    private final Multiset<Fault> dealt = EnumMultiset.create(Fault.class);
    private final List<Blow> blowsToLeaders = new ArrayList<>();

    enum Fault {
        KILL_EXECUTOR,
        FREEZE_EXECUTOR,
        KILL_LEADER,
        FREEZE_LEADER
    }

    record Blow(Fault fault, Instant time) {}

    Saboteur(Replicas replicas, Clients clients, Random random) {
        this.replicas = replicas;
        this.clients = clients;
        this.random = random;
    }

    /** Deals the next fault, and returns when it is over. */
    void strike() throws IOException, InterruptedException {
        if (deck.isEmpty()) {
            deck.addAll(List.of(Fault.values()));
            Collections.shuffle(deck, random);
        }
        Fault fault = deck.removeLast();
        // The first of each kind is long, so that even a short run sees fencing.
        Duration freeze = random.nextBoolean() || !dealt.contains(fault) ? LONG_FREEZE : SHORT_FREEZE;
        Replicas.Replica leader = replicas.leader();
        awaitWork();
        Thread.sleep(random.nextInt(MOST_DELAY_MILLIS));
        List<ProcessHandle> executors = await("an executor")
                .atMost(Replicas.PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInSameThread()
                .until(leader::executors, found -> !found.isEmpty());
        ProcessHandle executor = executors.get(random.nextInt(2) % executors.size());
        dealt.add(fault);
        if (fault == Fault.KILL_LEADER || fault == Fault.FREEZE_LEADER) {
            blowsToLeaders.add(new Blow(fault, Instant.now()));
        }
        switch (fault) {
            case KILL_EXECUTOR -> executor.destroyForcibly();
            case FREEZE_EXECUTOR -> freeze(executor, freeze);
            case KILL_LEADER -> leader.process().destroyForcibly();
            case FREEZE_LEADER -> freeze(leader.process(), freeze);
        }
        replicas.leader();
    }

    Multiset<Fault> dealt() {
        return dealt;
    }

    List<Blow> blowsToLeaders() {
        return blowsToLeaders;
    }

    /** Until a job has finished a task and is running another, so that there is something to lose, or all have ended. */
    private void awaitWork() {
        ServiceClient client = replicas.client();
        await("work in progress")
                .atMost(Replicas.PATIENCE)
                .until(() -> clients.areIdle()
                        || client.list(10, null).jobs().stream().anyMatch(Saboteur::isUnderWay));
    }

    private static boolean isUnderWay(JobStatus job) {
        return !job.state().ended()
                && job.metrics().taskTime().isPositive()
                && job.stages().stream().anyMatch(stage -> stage.runningTasks() > 0);
    }

    private static void freeze(ProcessHandle process, Duration length) throws IOException, InterruptedException {
        signal("STOP", process);
        try {
            Thread.sleep(length);
        } finally {
            signal("CONT", process);
        }
    }

    /** A handle knows when its process started, so one that has ended is not taken for another with its id. */
    private static void signal(String name, ProcessHandle process) throws IOException, InterruptedException {
        if (process.isAlive()) {
            new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process.pid())
                    .start()
                    .waitFor();
        }
    }
}
