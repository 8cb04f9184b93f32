package dev.pintail.benchmarks.cluster;

import dev.pintail.e2e.cluster.Installation;
import dev.pintail.e2e.cluster.PodLife;
import dev.pintail.e2e.cluster.PodWatch;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.sdk.Session;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * How fast a pool of pods finished a mix, and what it cost.
 *
 * @param meanTime from a job's submission to its answer
 */
public record Usage(Duration meanTime, double gibibyteSeconds) {
    private static final double GIBIBYTE = 1L << 30;

    /** Runs the mix in real time from zero pods, and counts each pod from its creation until it has ended. */
    public static Usage ofAutoscaling(Installation installation, Mix mix, Duration period) throws InterruptedException {
        try (Session session = installation.server().connect(Session.builder())) {
            try (PodWatch rehearsal = installation.watchPods()) {
                Mix.rehearse(session);
                rehearsal
                        .present()
                        .forEach(pod -> installation
                                .client()
                                .pods()
                                .withName(pod.name())
                                .delete());
                rehearsal.awaitNone();
            }
            try (PodWatch pods = installation.watchPods()) {
                Duration meanTime = mix.run(session, period);
                pods.awaitNone();
                return new Usage(
                        meanTime, pods.all().stream().mapToDouble(Usage::cost).sum());
            }
        }
    }

    /**
     * Runs the mix on warm executors that fill the limit. Nothing changes in such a pool between bursts, so they run
     * back to back, and the pool is charged for as long as the mix would have taken.
     *
     * @return empty if a job ran out of memory
     */
    public static Optional<Usage> ofFixedPool(
            Installation installation, ExecutorSize size, int count, Mix mix, Duration period)
            throws InterruptedException {
        ExecutorSize total = size.times(count);
        installation.restartWith(Map.of(
                "PINTAIL_EXECUTOR_CLASSES", size.cores() + ":" + size.memory().bytes(),
                "PINTAIL_WARM_EXECUTORS", Integer.toString(count),
                "PINTAIL_CORES", Integer.toString(total.cores()),
                "PINTAIL_MEMORY", Long.toString(total.memory().bytes())));
        try (Session session = installation.server().connect(Session.builder())) {
            Mix.rehearse(session);
            return Optional.of(new Usage(
                    mix.run(session, Duration.ZERO), cost(total.memory(), period.multipliedBy(mix.bursts()))));
        } catch (PintailException e) {
            if (e.failure().code() == ErrorCode.OUT_OF_MEMORY) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static double cost(PodLife pod) {
        return cost(pod.memory(), Duration.between(pod.appeared(), Objects.requireNonNull(pod.ended())));
    }

    private static double cost(DataSize memory, Duration time) {
        return memory.bytes() / GIBIBYTE * time.toMillis() / 1000;
    }
}
