package dev.pintail.scheduler;

import dev.pintail.protocol.task.ExecutorSize;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SequencedMap;

/** Says how many executors of each size there should be. It is a function of the jobs' needs and the limits alone. */
final class ScalingPolicy {
    /** Keeps a sum such as three thirds from rounding up to two. */
    private static final double SLACK = 1e-9;

    /**
     * How many executors of a size there should be.
     *
     * @param exact how many of those no larger executor can stand in for
     */
    record Target(double executors, int exact, String reason) {
        private static final Target NONE = new Target(0, 0, "");

        int count() {
            return Math.max(exact, (int) Math.ceil(executors - SLACK));
        }

        private Target plus(Need need, double part, String why) {
            Target sum = need.exact()
                    ? new Target(executors, Math.max(exact, (int) part), reason)
                    : new Target(executors + part, exact, reason);
            return sum.count() > count() ? new Target(sum.executors, sum.exact, why) : sum;
        }
    }

    /** The fewest executors of a size that there should be, if the needs leave room for that many. */
    record Floor(ExecutorSize size, int count, String reason) {}

    /** What is left of one job's needs, and the memory that it has been allotted so far. */
    private record Claim(String job, int age, List<Need> needs, double met, double allotted) {}

    private final ExecutorSize limit;
    private final Map<ExecutorSize, Target> targets = new LinkedHashMap<>();

    private ScalingPolicy(ExecutorSize limit) {
        this.limit = limit;
    }

    /**
     * Allots one executor at a time to the job that has the least memory so far, until all are content or the limit is
     * reached. The oldest job goes first, so however large its executor is, its turn comes.
     *
     * @param needs by job, oldest first
     */
    static Map<ExecutorSize, Target> targets(
            SequencedMap<String, List<Need>> needs, List<Floor> floors, Capacity capacity) {
        ScalingPolicy policy = new ScalingPolicy(capacity.limit());
        Queue<Claim> claims =
                new PriorityQueue<>(Comparator.comparingDouble(Claim::allotted).thenComparingInt(Claim::age));
        needs.forEach((job, ofJob) -> claims.add(new Claim(job, claims.size(), ofJob, 0, 0)));
        while (!claims.isEmpty()) {
            policy.serve(claims.remove()).ifPresent(claims::add);
        }
        floors.forEach(policy::raiseTo);
        for (int warm = 1; warm <= capacity.warm(); warm++) {
            policy.raiseTo(new Floor(capacity.classes().getFirst(), warm, "The warm pool keeps " + capacity.warm()));
        }
        return policy.targets;
    }

    /** What the needs come to, were there no limit. */
    static ExecutorSize demand(Collection<List<Need>> needs) {
        Map<ExecutorSize, Target> unlimited = new HashMap<>();
        needs.stream()
                .flatMap(List::stream)
                .forEach(need -> unlimited.put(
                        need.size(),
                        unlimited.getOrDefault(need.size(), Target.NONE).plus(need, need.executors(), "")));
        return total(unlimited);
    }

    static ExecutorSize total(Map<ExecutorSize, Target> targets) {
        return targets.entrySet().stream()
                .map(target -> target.getKey().times(target.getValue().count()))
                .reduce(ExecutorSize.NOTHING, ExecutorSize::plus);
    }

    private Optional<Claim> serve(Claim claim) {
        if (claim.needs().isEmpty()) {
            return Optional.empty();
        }
        Need need = claim.needs().getFirst();
        double part = need.exact() ? need.executors() : Math.min(1, need.executors() - claim.met());
        boolean given = allot(need, part, "Job " + claim.job() + " " + need.reason());
        double allotted =
                claim.allotted() + (given ? part * (double) need.size().memory().bytes() : 0);
        return Optional.of(
                given && claim.met() + part < need.executors() - SLACK
                        ? new Claim(claim.job(), claim.age(), claim.needs(), claim.met() + part, allotted)
                        : new Claim(
                                claim.job(),
                                claim.age(),
                                claim.needs().subList(1, claim.needs().size()),
                                0,
                                allotted));
    }

    private void raiseTo(Floor floor) {
        Target before = targets.getOrDefault(floor.size(), Target.NONE);
        Target after = before.plus(new Need(floor.size(), floor.count(), true, ""), floor.count(), floor.reason());
        if (totalWith(floor.size(), after).isWithin(limit)) {
            targets.put(floor.size(), after);
        }
    }

    private ExecutorSize totalWith(ExecutorSize size, Target raised) {
        return total(targets)
                .plus(size.times(
                        raised.count() - targets.getOrDefault(size, Target.NONE).count()));
    }

    private boolean allot(Need need, double part, String reason) {
        Target before = targets.getOrDefault(need.size(), Target.NONE);
        Target after = before.plus(need, part, reason);
        ExecutorSize sum = totalWith(need.size(), after);
        // A job may ask for more executors than there are cores, and then they share them.
        boolean alone = need.exact() && sum.equals(need.size().times(after.exact()));
        boolean fits = after.count() == before.count()
                || sum.isWithin(limit)
                || (alone && !sum.memory().exceeds(limit.memory()));
        if (fits) {
            targets.put(need.size(), after);
        }
        return fits;
    }
}
