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
import java.util.function.Predicate;

/** Says how many executors of each kind there should be. It is a function of the jobs' needs and the limits alone. */
final class ScalingPolicy {
    /** Keeps a sum such as three thirds from rounding up to two. */
    private static final double SLACK = 1e-9;

    /**
     * How many executors of a kind there should be.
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

    /** The fewest executors of a kind that there should be, if the needs leave room for that many. */
    record Floor(Kind kind, int count, String reason) {}

    /** What is left of one job's needs, and the memory that it has been allotted so far. */
    private record Claim(String job, int age, List<Need> needs, double met, double allotted) {}

    /** A tenant's claims, neediest first, and the memory that they have been allotted for each unit of its weight. */
    private record Claimant(Queue<Claim> claims, int weight, double allotted) {
        int age() {
            return claims.element().age();
        }
    }

    private final Capacity capacity;
    private final Map<Kind, Target> targets = new LinkedHashMap<>();

    private ScalingPolicy(Capacity capacity) {
        this.capacity = capacity;
    }

    /**
     * Allots one executor at a time to the tenant that has the least memory for its weight, and there to the job that has
     * the least, until all are content or at a limit. The oldest job goes first, so however large its executor is, its turn comes.
     *
     * @param needs by job, oldest first; each has at least one
     */
    static Map<Kind, Target> targets(SequencedMap<String, List<Need>> needs, List<Floor> floors, Capacity capacity) {
        ScalingPolicy policy = new ScalingPolicy(capacity);
        Queue<Claimant> tenants = policy.claimants(needs);
        while (!tenants.isEmpty()) {
            policy.serve(tenants.remove()).ifPresent(tenants::add);
        }
        floors.forEach(policy::raiseTo);
        for (int warm = 1; warm <= capacity.warm(); warm++) {
            policy.raiseTo(new Floor(
                    new Kind(
                            Capacity.DEFAULT_TENANT,
                            capacity.atMost(Capacity.DEFAULT_TENANT).getFirst().size()),
                    warm,
                    "The warm pool keeps " + capacity.warm()));
        }
        return policy.targets;
    }

    /** What the needs come to, were there no limit. */
    static ExecutorSize demand(Collection<List<Need>> needs) {
        Map<Kind, Target> unlimited = new HashMap<>();
        needs.stream()
                .flatMap(List::stream)
                .forEach(need -> unlimited.put(
                        need.kind(),
                        unlimited.getOrDefault(need.kind(), Target.NONE).plus(need, need.executors(), "")));
        return total(unlimited);
    }

    static ExecutorSize total(Map<Kind, Target> targets) {
        return targets.entrySet().stream()
                .map(target -> target.getKey().size().times(target.getValue().count()))
                .reduce(ExecutorSize.NOTHING, ExecutorSize::plus);
    }

    private Queue<Claimant> claimants(SequencedMap<String, List<Need>> needs) {
        Map<String, Queue<Claim>> byTenant = new HashMap<>();
        int age = 0;
        for (Map.Entry<String, List<Need>> job : needs.entrySet()) {
            byTenant.computeIfAbsent(
                            job.getValue().getFirst().kind().tenant(),
                            _ -> new PriorityQueue<>(
                                    Comparator.comparingDouble(Claim::allotted).thenComparingInt(Claim::age)))
                    .add(new Claim(job.getKey(), age++, job.getValue(), 0, 0));
        }
        Queue<Claimant> tenants = new PriorityQueue<>(
                Comparator.comparingDouble(Claimant::allotted).thenComparingInt(Claimant::age));
        byTenant.forEach((tenant, claims) ->
                tenants.add(new Claimant(claims, capacity.share(tenant).weight(), 0)));
        return tenants;
    }

    /** Serves a tenant's first claim, and returns the tenant unless that was its last. */
    private Optional<Claimant> serve(Claimant tenant) {
        Claim before = tenant.claims().remove();
        Kind kind = before.needs().getFirst().kind();
        Claim after = serve(before);
        if (!after.needs().isEmpty()) {
            tenant.claims().add(after);
        }
        // In whole executors, since no other tenant can use what is left of one.
        double allotted = (double) totalWith(kind, targets.getOrDefault(kind, Target.NONE), kind::hasTenantOf)
                        .memory()
                        .bytes()
                / tenant.weight();
        return tenant.claims().isEmpty()
                ? Optional.empty()
                : Optional.of(new Claimant(tenant.claims(), tenant.weight(), allotted));
    }

    private Claim serve(Claim claim) {
        Need need = claim.needs().getFirst();
        double part = need.exact() ? need.executors() : Math.min(1, need.executors() - claim.met());
        boolean given = allot(need, part, "Job " + claim.job() + " " + need.reason());
        double allotted = claim.allotted()
                + (given ? part * (double) need.kind().size().memory().bytes() : 0);
        return given && claim.met() + part < need.executors() - SLACK
                ? new Claim(claim.job(), claim.age(), claim.needs(), claim.met() + part, allotted)
                : new Claim(
                        claim.job(),
                        claim.age(),
                        claim.needs().subList(1, claim.needs().size()),
                        0,
                        allotted);
    }

    private void raiseTo(Floor floor) {
        Target before = targets.getOrDefault(floor.kind(), Target.NONE);
        Target after = before.plus(new Need(floor.kind(), floor.count(), true, ""), floor.count(), floor.reason());
        if (totalWith(floor.kind(), after, _ -> true).isWithin(capacity.limit())
                && isWithinQuota(floor.kind(), after)) {
            targets.put(floor.kind(), after);
        }
    }

    /** What the kinds that pass a test would come to, were this one raised. */
    private ExecutorSize totalWith(Kind kind, Target raised, Predicate<Kind> test) {
        Map<Kind, Target> changed = new HashMap<>(targets);
        changed.put(kind, raised);
        changed.keySet().removeIf(test.negate());
        return total(changed);
    }

    private boolean isWithinQuota(Kind kind, Target raised) {
        return !totalWith(kind, raised, kind::hasTenantOf).memory().exceeds(capacity.memory(kind.tenant()));
    }

    private boolean allot(Need need, double part, String reason) {
        Target before = targets.getOrDefault(need.kind(), Target.NONE);
        Target after = before.plus(need, part, reason);
        ExecutorSize sum = totalWith(need.kind(), after, _ -> true);
        // A job may ask for more executors than there are cores, and then they share them.
        boolean alone = need.exact() && sum.equals(need.kind().size().times(after.exact()));
        boolean fits = after.count() == before.count()
                || ((alone || sum.isWithin(capacity.limit())) && isWithinQuota(need.kind(), after));
        if (fits) {
            targets.put(need.kind(), after);
        }
        return fits;
    }
}
