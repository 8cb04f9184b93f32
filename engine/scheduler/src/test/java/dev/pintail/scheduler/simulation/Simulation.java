package dev.pintail.scheduler.simulation;

import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.scheduler.Capacity;
import dev.pintail.scheduler.Share;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** One seed's run: random jobs of a few tenants, on a random pool, under one leader after another. */
public final class Simulation {
    private static final int JOBS = 6;
    private static final int MOST_STEPS = 200_000;
    private static final List<Double> BAD_LUCK = List.of(0.0, 0.3, 1.0, 1.0, 3.0);

    private final World world;
    private final Ledger ledger = new Ledger();
    private final Capacity capacity;
    private final Map<String, SimulatedJob> jobs = new TreeMap<>();
    private Leader leader;

    private Simulation(long seed) {
        this.world = new World(seed, BAD_LUCK.get(Math.floorMod(seed, BAD_LUCK.size())));
        this.capacity = randomPool().dividedInto(randomTenants());
        this.leader = new Leader(capacity, jobs, world, ledger);
    }

    /**
     * Runs until nothing more can happen, and returns how each job ended.
     *
     * @throws AssertionError naming the rule that was broken, and the seed
     */
    public static List<String> run(long seed) {
        try {
            return new Simulation(seed).run();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(e.getMessage() + ". Replay it with -Dseed=" + seed, e);
        }
    }

    private List<String> run() {
        IntStream.range(0, JOBS).forEach(number -> accept("job-" + number));
        for (int crashes = 0; crashes < 3 && world.mishap(0.5); crashes++) {
            world.within(Duration.ofSeconds(6), this::failOver);
        }
        for (int steps = 0; world.advance(leader.nextDeadline(), () -> leader.wake()); steps++) {
            World.require(steps < MOST_STEPS, "Every job ends", "the run goes on for ever");
        }
        leader.requireEmpty();
        return jobs.values().stream().map(SimulatedJob::outcome).toList();
    }

    private void accept(String id) {
        SimulatedJob job =
                new SimulatedJob(id, world.pick(List.copyOf(capacity.shares().keySet())), world, ledger);
        jobs.put(id, job);
        world.within(Duration.ofSeconds(world.pick(List.of(1, 1, 5, 15))), () -> {
            job.run(leader);
            if (world.oneIn(6)) {
                world.within(Duration.ofSeconds(5), job::cancel);
            }
        });
    }

    /** The next leader starts at once, so the last one's executors are still at work and handing over. */
    private void failOver() {
        leader.crash();
        Leader next = new Leader(capacity, jobs, world, ledger);
        leader = next;
        jobs.values().stream().filter(SimulatedJob::isUnderWay).forEach(job -> job.run(next));
    }

    private Capacity randomPool() {
        return world.oneIn(2)
                ? Capacity.of(new ExecutorSize(world.between(1, 12), DataSize.ofMebibytes(world.between(2304, 6300))))
                : new Capacity(
                        List.of(size(1, 1), size(2, 4), size(4, 16)),
                        size(world.between(4, 15), world.between(16, 40)),
                        0);
    }

    private Map<String, Share> randomTenants() {
        Map<String, Share> tenants = new TreeMap<>();
        for (int number = world.between(1, 3); number > 0; number--) {
            Optional<DataSize> quota = Optional.of(DataSize.ofMebibytes(world.between(2304, 20_000)))
                    .filter(_ -> world.oneIn(2));
            tenants.put("tenant-" + number, new Share(quota, world.between(1, 3)));
        }
        return tenants;
    }

    private static ExecutorSize size(int cores, int gibibytes) {
        return new ExecutorSize(cores, DataSize.ofMebibytes(1024L * gibibytes));
    }
}
