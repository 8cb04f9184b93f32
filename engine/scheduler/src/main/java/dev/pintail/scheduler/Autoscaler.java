package dev.pintail.scheduler;

import dev.pintail.protocol.cluster.ExecutorStatus.State;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.scheduler.ScalingPolicy.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Moves the fleet towards what {@link ScalingPolicy} says: at once upwards, and downwards after a wait. */
final class Autoscaler {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);
    private static final Comparator<ExecutorSize> LARGEST_FIRST = Comparator.comparingLong(
                    (ExecutorSize size) -> size.memory().bytes())
            .thenComparingInt(ExecutorSize::cores)
            .reversed();

    /** No executor of a size is started for a while after one has failed to. */
    private record Pause(Duration length, Instant until, String reason) {}

    private final Fleet fleet;
    private final Capacity capacity;
    private final Context context;
    private final Map<ExecutorSize, Pause> pauses = new HashMap<>();
    /** The active executors that no job wants, each with the time at which it is drained. */
    private Map<Executor, Instant> spare = new LinkedHashMap<>();

    Autoscaler(Fleet fleet, Capacity capacity, Context context) {
        this.fleet = fleet;
        this.capacity = capacity;
        this.context = context;
    }

    void scale(SequencedMap<String, List<Need>> needs, List<ScalingPolicy.Floor> floors) {
        Map<ExecutorSize, Target> targets = ScalingPolicy.targets(needs, floors, capacity);
        findSpare(targets);
        drainExpired();
        List<ExecutorSize> missing = missing(targets);
        ExecutorSize bound = new ExecutorSize(
                Math.max(capacity.limit().cores(), ScalingPolicy.total(targets).cores()),
                capacity.limit().memory());
        if (!missing.isEmpty()) {
            makeRoom(missing.stream().reduce(ExecutorSize.NOTHING, ExecutorSize::plus), bound);
        }
        // An executor's memory is taken until it has exited.
        ExecutorSize taken = fleet.total(_ -> true);
        for (ExecutorSize size : missing) {
            if (taken.plus(size).isWithin(bound) && !isPaused(size)) {
                fleet.start(size, Objects.requireNonNull(targets.get(size)).reason());
                taken = taken.plus(size);
            }
        }
    }

    boolean isSpare(Executor executor) {
        return spare.containsKey(executor);
    }

    void started(Executor executor) {
        pauses.remove(executor.size());
    }

    void failedToStart(Executor executor, Failure reason) {
        Pause last = pauses.get(executor.size());
        Duration length = last == null
                ? FIRST_PAUSE
                : Collections.min(List.of(last.length().multipliedBy(2), LONGEST_PAUSE));
        pauses.put(executor.size(), new Pause(length, context.after(length), reason.message()));
    }

    /** Why no executor of this size is coming, if the pool has said. */
    Optional<String> obstacle(ExecutorSize size) {
        return fleet.in(State.STARTING).stream()
                .filter(executor -> executor.size().equals(size))
                .flatMap(executor -> executor.delay().stream())
                .findFirst()
                .or(() -> Optional.ofNullable(pauses.get(size))
                        .filter(_ -> isPaused(size))
                        .map(Pause::reason));
    }

    /** When there will be something to do, even if nothing happens. */
    Optional<Instant> nextDeadline() {
        return Stream.concat(spare.values().stream(), pauses.values().stream().map(Pause::until))
                .filter(deadline -> !context.hasCome(deadline))
                .min(Comparator.naturalOrder());
    }

    private boolean isPaused(ExecutorSize size) {
        Pause pause = pauses.get(size);
        return pause != null && !context.hasCome(pause.until());
    }

    /** Of each size the busiest are kept. Among equals one that was spare stays so, or its wait would never end. */
    private void findSpare(Map<ExecutorSize, Target> targets) {
        Map<ExecutorSize, Integer> seen = new HashMap<>();
        Map<Executor, Instant> found = new LinkedHashMap<>();
        List<Executor> bestFirst = fleet.all().stream()
                .filter(Executor::isActive)
                .sorted(Comparator.comparing((Executor executor) -> executor.is(State.STARTING))
                        .thenComparingInt(executor -> executor.room().freeSlots())
                        .thenComparing(this::isSpare))
                .toList();
        for (Executor executor : bestFirst) {
            Target target = targets.get(executor.size());
            if (seen.merge(executor.size(), 1, Integer::sum) > (target == null ? 0 : target.count())) {
                found.put(
                        executor,
                        spare.getOrDefault(
                                executor, context.after(context.timeouts().idle())));
            }
        }
        spare = found;
    }

    private void drainExpired() {
        spare.forEach((executor, deadline) -> {
            if (context.hasCome(deadline)) {
                executor.drain(
                        "No job has needed it for " + context.timeouts().idle().toSeconds() + " s");
            } else if (executor.delay().isPresent()) {
                executor.stop("No job needs it any more, and it has not started");
            }
        });
        spare.keySet().removeIf(executor -> !executor.isActive());
    }

    /** The executors to start, largest first. While a larger one is spare, its cores stand in for smaller ones. */
    private List<ExecutorSize> missing(Map<ExecutorSize, Target> targets) {
        Map<ExecutorSize, List<Executor>> active =
                fleet.all().stream().filter(Executor::isActive).collect(Collectors.groupingBy(Executor::size));
        SortedSet<ExecutorSize> sizes = new TreeSet<>(LARGEST_FIRST);
        sizes.addAll(active.keySet());
        sizes.addAll(targets.keySet());
        List<ExecutorSize> missing = new ArrayList<>();
        int spareCores = 0;
        for (ExecutorSize size : sizes) {
            List<Executor> present = active.getOrDefault(size, List.of());
            Target target = targets.get(size);
            for (int count = present.size(); target != null && count < target.count(); count++) {
                if (count >= target.exact() && spareCores >= size.cores()) {
                    spareCores -= size.cores();
                } else {
                    missing.add(size);
                }
            }
            spareCores += size.cores()
                    * (int) present.stream()
                            .filter(executor -> isSpare(executor) && executor.is(State.READY))
                            .count();
        }
        return missing;
    }

    private void makeRoom(ExecutorSize missing, ExecutorSize bound) {
        for (Executor executor : List.copyOf(spare.keySet()).reversed()) {
            if (fleet.total(Executor::isActive).plus(missing).isWithin(bound)) {
                return;
            }
            executor.drain("Its room under the limit is needed for an executor of another size");
            spare.remove(executor);
        }
    }
}
