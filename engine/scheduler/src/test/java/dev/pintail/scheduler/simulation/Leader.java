package dev.pintail.scheduler.simulation;

import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.scheduler.Capacity;
import dev.pintail.scheduler.Command;
import dev.pintail.scheduler.Event;
import dev.pintail.scheduler.Scheduler;
import dev.pintail.scheduler.Terms;
import dev.pintail.scheduler.Timeouts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The real scheduler, with its pool, until it crashes. It checks each command as it carries it out. */
final class Leader {
    /** Short, since every simulated second costs steps. */
    private static final Timeouts TIMEOUTS = new Timeouts(
            Duration.ofSeconds(10),
            Duration.ofSeconds(3),
            Duration.ofSeconds(3),
            Duration.ofSeconds(5),
            Duration.ofSeconds(4));

    private final Capacity capacity;
    private final Map<String, SimulatedJob> jobs;
    private final World world;
    private final Ledger ledger;
    private final Scheduler scheduler;
    private final Map<String, SimulatedExecutor> executors = new TreeMap<>();
    private final List<Event> unheard = new ArrayList<>();
    private boolean crashed;

    Leader(Capacity capacity, Map<String, SimulatedJob> jobs, World world, Ledger ledger) {
        this.capacity = capacity;
        this.jobs = jobs;
        this.world = world;
        this.ledger = ledger;
        this.scheduler = new Scheduler(capacity, TIMEOUTS, world::now);
    }

    Terms terms(String tenant, JobSettings settings) {
        return capacity.terms(tenant, settings);
    }

    Optional<Instant> nextDeadline() {
        return crashed ? Optional.empty() : scheduler.nextDeadline();
    }

    /** The scheduler may be busy, and then finds several events waiting. */
    void tell(Event event) {
        unheard.add(event);
        if (world.oneIn(3)) {
            world.within(Duration.ofMillis(50), this::catchUp);
        } else {
            catchUp();
        }
    }

    private void catchUp() {
        List<Event> batch = List.copyOf(unheard);
        unheard.clear();
        if (!crashed && !batch.isEmpty()) {
            scheduler.handle(batch).forEach(this::carryOut);
        }
    }

    void wake() {
        unheard.add(new Event.DeadlineReached());
        catchUp();
    }

    void crash() {
        crashed = true;
        executors.values().forEach(SimulatedExecutor::handOver);
    }

    void exited(String executor, Failure reason) {
        catchUp();
        executors.remove(executor);
        unheard.add(new Event.ExecutorExited(executor, reason));
        catchUp();
    }

    boolean serves(ToExecutor.Upstream output) {
        SimulatedExecutor holder = executors.get(output.address());
        return holder != null && holder.serves(output.attempt());
    }

    void requireEmpty() {
        World.require(
                scheduler.status().executors().isEmpty()
                        && executors.values().stream().allMatch(SimulatedExecutor::hasVanished),
                "The pool goes back to zero",
                executors.keySet());
    }

    private void carryOut(Command command) {
        switch (command) {
            case Command.StartExecutor order -> start(order);
            case Command.StopExecutor(String id) -> executors.get(id).kill();
            case Command.Send(String id, ToExecutor message) -> send(executors.get(id), message);
            case Command.Decided decided ->
                World.require(!decided.decision().reason().isBlank(), "A decision has a reason", decided);
            case Command.ToDriver news -> jobs.get(news.job()).hear(news);
        }
    }

    private void send(SimulatedExecutor executor, ToExecutor message) {
        if (message instanceof ToExecutor.RunTask task) {
            World.require(
                    jobs.get(task.id().job()).tenant().equals(executor.tenant()),
                    "An executor serves one tenant",
                    task.id());
        }
        executor.send(message);
    }

    private void start(Command.StartExecutor order) {
        SimulatedExecutor executor = new SimulatedExecutor(order, this, world, ledger);
        executors.put(order.executor(), executor);
        World.require(
                !memory(_ -> true).exceeds(capacity.limit().memory()),
                "The pool's memory is never over-granted",
                order);
        Optional<DataSize> quota = capacity.shares().get(order.tenant()).quota();
        World.require(
                quota.filter(memory(order.tenant()::equals)::exceeds).isEmpty(),
                "A tenant's quota is never exceeded",
                order);
        executor.start();
    }

    private DataSize memory(Predicate<String> tenant) {
        return executors.values().stream()
                .filter(executor -> tenant.test(executor.tenant()))
                .map(SimulatedExecutor::memory)
                .reduce(DataSize.ZERO, DataSize::plus);
    }
}
