package dev.pintail.controlplane.telemetry.metrics;

import dev.pintail.protocol.cluster.ClusterStatus;
import dev.pintail.protocol.cluster.ExecutorStatus;
import dev.pintail.protocol.cluster.ScalingDecision;
import dev.pintail.protocol.task.ExecutorSize;
import io.prometheus.metrics.core.datapoints.CounterDataPoint;
import io.prometheus.metrics.core.datapoints.DistributionDataPoint;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** The executors and the autoscaler. */
final class ClusterMeters {
    private final Function<ScalingDecision.Action, CounterDataPoint> decisions;
    private final DistributionDataPoint startTime;

    /** Every job that wanted an executor reports its start, which is to count once. */
    private final Set<String> starting = new HashSet<>();

    private enum Measure {
        LIMIT,
        DEMAND,
        /** What the executors that take tasks have. */
        CAPACITY;

        ExecutorSize of(ClusterStatus cluster) {
            return switch (this) {
                case LIMIT -> cluster.limit();
                case DEMAND -> cluster.demand();
                case CAPACITY ->
                    cluster.executors().stream()
                            .filter(executor -> executor.state() == ExecutorStatus.State.READY)
                            .map(ExecutorStatus::size)
                            .reduce(ExecutorSize.NOTHING, ExecutorSize::plus);
            };
        }
    }

    ClusterMeters(Instruments instruments, Supplier<ClusterStatus> cluster) {
        decisions = instruments.counter(
                "scaling_decisions_total", "Changes to the set of executors", "action", ScalingDecision.Action.class);
        startTime = instruments.histogram(
                "executor_start_seconds", "From asking for an executor to its being ready", Instruments.SECONDS);
        instruments.gauge(
                "cluster_cores",
                "Executors' cores",
                "measure",
                Measure.class,
                measure -> measure.of(cluster.get()).cores());
        instruments.gauge(
                "cluster_memory_bytes",
                "Executors' memory",
                "measure",
                Measure.class,
                measure -> measure.of(cluster.get()).memory().bytes());
        instruments.gauge(
                "executors",
                "Executors",
                "state",
                ExecutorStatus.State.class,
                state -> sum(cluster, executor -> executor.state() == state ? 1 : 0));
        instruments.gauge(
                "executors_delayed",
                "Executors whose pool has said why they have not started",
                () -> sum(cluster, executor -> executor.ready() == null && executor.delay() != null ? 1 : 0));
        instruments.gauge(
                "tasks_waiting",
                "Tasks that could start, given room",
                () -> cluster.get().waitingTasks());
        instruments.gauge("tasks_running", "Attempts running", () -> sum(cluster, ExecutorStatus::runningTasks));
        instruments.gauge(
                "task_memory_bytes",
                "The part of executors' memory that is for tasks",
                () -> sum(cluster, executor -> executor.taskMemory().bytes()));
        instruments.gauge(
                "task_memory_granted_bytes",
                "The memory that running attempts have been given",
                () -> sum(cluster, executor -> executor.grantedMemory().bytes()));
        instruments.gauge(
                "shuffle_held_bytes",
                "Shuffle output that only an executor has",
                () -> sum(cluster, executor -> executor.heldShuffle().bytes()));
    }

    void decided(ScalingDecision decision) {
        decisions.apply(decision.action()).inc();
        if (decision.action() == ScalingDecision.Action.START) {
            starting.add(decision.executor());
        } else {
            starting.remove(decision.executor());
        }
    }

    void started(ExecutorStatus executor) {
        if (executor.ready() != null && starting.remove(executor.id())) {
            startTime.observe(Instruments.seconds(executor.requested(), executor.ready()));
        }
    }

    private static long sum(Supplier<ClusterStatus> cluster, ToLongFunction<ExecutorStatus> part) {
        return cluster.get().executors().stream().mapToLong(part).sum();
    }
}
