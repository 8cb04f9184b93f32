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
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Moves the fleet towards what {@link ScalingPolicy} says: at once upwards, and downwards after a wait. */
final class Autoscaler {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);
    private static final Comparator<Kind> LARGEST_FIRST = Comparator.comparing(
                    (Kind kind) -> kind.size().memory())
            .thenComparingInt(kind -> kind.size().cores())
            .reversed()
            .thenComparing(Kind::tenant);

    /** No executor of a kind is started for a while after one has failed to. */
    private record Pause(Duration length, Instant until, String reason) {}

    private final Fleet fleet;
    private final Capacity capacity;
    private final Context context;
    private final Map<Kind, Pause> pauses = new HashMap<>();
    /** The active executors that no job wants, each with the time at which it is drained. */
    private Map<Executor, Instant> spare = new LinkedHashMap<>();

    Autoscaler(Fleet fleet, Capacity capacity, Context context) {
        this.fleet = fleet;
        this.capacity = capacity;
        this.context = context;
    }

    void scale(SequencedMap<String, List<Need>> needs, List<ScalingPolicy.Floor> floors) {
        Map<Kind, Target> targets = ScalingPolicy.targets(needs, floors, capacity);
        findSpare(targets);
        drainExpired();
        List<Kind> missing = missing(targets);
        ExecutorSize bound = new ExecutorSize(
                Math.max(capacity.limit().cores(), ScalingPolicy.total(targets).cores()),
                capacity.limit().memory());
        missing.stream().distinct().forEach(kind -> makeRoom(missing, kind::hasTenantOf, quota(kind)));
        if (!missing.isEmpty()) {
            makeRoom(missing, _ -> true, bound);
        }
        // An executor's memory is taken until it has exited.
        ExecutorSize taken = fleet.total(_ -> true);
        for (Kind kind : missing) {
            if (taken.plus(kind.size()).isWithin(bound) && !isOverQuota(kind) && !isPaused(kind)) {
                fleet.start(kind, Objects.requireNonNull(targets.get(kind)).reason());
                taken = taken.plus(kind.size());
            }
        }
    }

    /** Whether one more would take its tenant past a quota. */
    boolean isOverQuota(Kind kind) {
        return capacity.share(kind.tenant()).quota().isPresent()
                && !fleet.total(executor -> kind.hasTenantOf(executor.kind()))
                        .plus(kind.size())
                        .isWithin(quota(kind));
    }

    boolean isSpare(Executor executor) {
        return spare.containsKey(executor);
    }

    void started(Executor executor) {
        pauses.remove(executor.kind());
    }

    void failedToStart(Executor executor, Failure reason) {
        Pause last = pauses.get(executor.kind());
        Duration length = last == null
                ? FIRST_PAUSE
                : Collections.min(List.of(last.length().multipliedBy(2), LONGEST_PAUSE));
        pauses.put(executor.kind(), new Pause(length, context.after(length), reason.message()));
    }

    /** Why no executor of this kind is coming, if the pool has said. */
    Optional<String> obstacle(Kind kind) {
        return fleet.in(State.STARTING).stream()
                .filter(executor -> executor.kind().equals(kind))
                .flatMap(executor -> executor.delay().stream())
                .findFirst()
                .or(() -> Optional.ofNullable(pauses.get(kind))
                        .filter(_ -> isPaused(kind))
                        .map(Pause::reason));
    }

    /** When there will be something to do, even if nothing happens. */
    Optional<Instant> nextDeadline() {
        return Stream.concat(spare.values().stream(), pauses.values().stream().map(Pause::until))
                .filter(deadline -> !context.hasCome(deadline))
                .min(Comparator.naturalOrder());
    }

    private boolean isPaused(Kind kind) {
        Pause pause = pauses.get(kind);
        return pause != null && !context.hasCome(pause.until());
    }

    /** Of each kind the busiest are kept. Among equals one that was spare stays so, or its wait would never end. */
    private void findSpare(Map<Kind, Target> targets) {
        Map<Kind, Integer> seen = new HashMap<>();
        Map<Executor, Instant> found = new LinkedHashMap<>();
        List<Executor> bestFirst = fleet.all().stream()
                .filter(Executor::isActive)
                .sorted(Comparator.comparing((Executor executor) -> executor.is(State.STARTING))
                        .thenComparingInt(executor -> executor.room().freeSlots())
                        .thenComparing(this::isSpare))
                .toList();
        for (Executor executor : bestFirst) {
            Target target = targets.get(executor.kind());
            if (seen.merge(executor.kind(), 1, Integer::sum) > (target == null ? 0 : target.count())) {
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
    private List<Kind> missing(Map<Kind, Target> targets) {
        Map<Kind, List<Executor>> active =
                fleet.all().stream().filter(Executor::isActive).collect(Collectors.groupingBy(Executor::kind));
        SortedSet<Kind> kinds = new TreeSet<>(LARGEST_FIRST);
        kinds.addAll(active.keySet());
        kinds.addAll(targets.keySet());
        List<Kind> missing = new ArrayList<>();
        Map<String, Integer> spareCoresByTenant = new HashMap<>();
        for (Kind kind : kinds) {
            List<Executor> present = active.getOrDefault(kind, List.of());
            Target target = targets.get(kind);
            int cores = kind.size().cores();
            int spareCores = spareCoresByTenant.getOrDefault(kind.tenant(), 0);
            for (int count = present.size(); target != null && count < target.count(); count++) {
                if (count >= target.exact() && spareCores >= cores) {
                    spareCores -= cores;
                } else {
                    missing.add(kind);
                }
            }
            spareCores += cores
                    * (int) present.stream()
                            .filter(executor -> isSpare(executor) && executor.is(State.READY))
                            .count();
            spareCoresByTenant.put(kind.tenant(), spareCores);
        }
        return missing;
    }

    /** Drains spare executors of some kinds, until the others and the missing ones of those kinds are within a bound. */
    private void makeRoom(List<Kind> missing, Predicate<Kind> counted, ExecutorSize bound) {
        ExecutorSize wanted =
                missing.stream().filter(counted).map(Kind::size).reduce(ExecutorSize.NOTHING, ExecutorSize::plus);
        for (Executor executor : List.copyOf(spare.keySet()).reversed()) {
            if (fleet.total(each -> each.isActive() && counted.test(each.kind()))
                    .plus(wanted)
                    .isWithin(bound)) {
                return;
            }
            if (counted.test(executor.kind())) {
                executor.drain("Its room under the limit is needed for another size of executor, or another tenant");
                spare.remove(executor);
            }
        }
    }

    private ExecutorSize quota(Kind kind) {
        return new ExecutorSize(Integer.MAX_VALUE, capacity.memory(kind.tenant()));
    }
}
