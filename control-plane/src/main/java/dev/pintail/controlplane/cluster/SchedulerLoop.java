package dev.pintail.controlplane.cluster;

import dev.pintail.controlplane.cluster.pool.ExecutorPool;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.controlplane.tenant.Tenants;
import dev.pintail.protocol.cluster.ClusterStatus;
import dev.pintail.protocol.cluster.ExecutorStatus;
import dev.pintail.protocol.cluster.ScalingDecision;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.scheduler.Capacity;
import dev.pintail.scheduler.Command;
import dev.pintail.scheduler.Event;
import dev.pintail.scheduler.Scheduler;
import dev.pintail.scheduler.Share;
import dev.pintail.scheduler.Terms;
import dev.pintail.scheduler.Timeouts;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/** The one thread that feeds the scheduler its events and carries out its commands. */
final class SchedulerLoop implements Cluster {
    private static final Logger LOG = Logger.getLogger(SchedulerLoop.class);

    /** Executors wait for their next tasks until a batch of events has been handled. */
    static final int LARGEST_BATCH = 1000;

    private final ExecutorPool pool;
    private final Capacity capacity;
    private final Tenants tenants;
    private final InstantSource clock = InstantSource.system();
    private final Scheduler scheduler;
    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
    private final Map<String, OpenRun> runs = new ConcurrentHashMap<>();
    private final Map<String, ExecutorStream> streams = new ConcurrentHashMap<>();

    /** The executors that have been started and have yet to connect. No other may. */
    private final Set<String> expected = ConcurrentHashMap.newKeySet();

    private final List<Consumer<ScalingDecision>> watchers = new CopyOnWriteArrayList<>();
    private final List<Runnable> activityWatchers = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Failure> ended = new CompletableFuture<>();
    private final Thread thread = Thread.ofPlatform().name("scheduler").daemon().unstarted(this::run);

    /** The orders that the events in hand have led to, which each executor gets in one message. */
    private final Map<ExecutorStream, List<ToExecutor>> unsent = new LinkedHashMap<>();

    private volatile boolean handingOver;

    private SchedulerLoop(ExecutorPool pool, Capacity capacity, Timeouts timeouts, Tenants tenants) {
        this.pool = pool;
        this.tenants = tenants;
        this.capacity = capacity.dividedInto(tenants.all().stream()
                .collect(Collectors.toMap(
                        Tenant::name,
                        tenant -> new Share(
                                tenant.quota().memory(), tenant.quota().weight()))));
        this.scheduler = new Scheduler(this.capacity, timeouts, clock);
    }

    /** Starts a loop, which owns the pool from now on. */
    static SchedulerLoop start(ExecutorPool pool, Capacity capacity, Timeouts timeouts, Tenants tenants) {
        SchedulerLoop loop = new SchedulerLoop(pool, capacity, timeouts, tenants);
        loop.thread.start();
        return loop;
    }

    /** Starts the warm pool. Its executors dial the service, so this waits until the service listens. */
    void warmUp() {
        events.add(new Event.DeadlineReached());
    }

    @Override
    public synchronized JobRun open(
            String job, int resumptions, Tenant tenant, JobSettings settings, RunListener listener) {
        Terms terms = capacity.terms(tenant.name(), settings);
        OpenRun run = new OpenRun(job, terms.offers(), listener, events::add);
        if (ended.isDone()) {
            run.abort(ended.join());
        } else if (runs.putIfAbsent(job, run) == null) {
            events.add(new Event.OpenJob(job, terms, resumptions));
        } else {
            throw new IllegalArgumentException("Job " + job + " is already open");
        }
        return run;
    }

    @Override
    public ClusterStatus status() {
        synchronized (scheduler) {
            return scheduler.status();
        }
    }

    @Override
    public void drain(String executor) {
        if (status().executors().stream().map(ExecutorStatus::id).noneMatch(executor::equals)) {
            throw new PintailException(ErrorCode.NOT_FOUND, "There is no executor '" + executor + "'");
        }
        events.add(new Event.DrainExecutor(executor));
    }

    @Override
    public void watch(Consumer<ScalingDecision> watcher) {
        watchers.add(watcher);
    }

    @Override
    public void watchActivity(Runnable watcher) {
        activityWatchers.add(watcher);
    }

    @Override
    public boolean hasFailed() {
        return ended.isDone() && ended.join().code() == ErrorCode.INTERNAL_ERROR;
    }

    @Override
    public void handOver() {
        handingOver = true;
        shutDown();
    }

    /** Notes how to reach an executor, before its first report. Returns false for one that is unknown or was given up. */
    boolean connected(String executor, ExecutorStream stream) {
        boolean admitted = expected.remove(executor);
        if (admitted) {
            streams.put(executor, stream);
        }
        return admitted;
    }

    void reported(String executor, FromExecutor report) {
        events.add(new Event.ExecutorReported(executor, report));
    }

    void disconnected(String executor) {
        if (streams.remove(executor) != null) {
            events.add(new Event.ExecutorDisconnected(executor));
        }
    }

    /** Kills the executors and cancels the open jobs. */
    void shutDown() {
        thread.interrupt();
        ended.join();
    }

    private void run() {
        Failure reason = new Failure(ErrorCode.CANCELLED, "The service is shutting down");
        try {
            while (true) {
                handle(nextEvents()).forEach(this::carryOut);
                unsent.forEach(ExecutorStream::send);
                unsent.clear();
                activityWatchers.forEach(Runnable::run);
            }
        } catch (InterruptedException e) {
            LOG.debug("The scheduler was told to stop");
        } catch (RuntimeException | Error e) {
            // Its state cannot be trusted now. Jobs must fail rather than wait for ever.
            LOG.error("The scheduler has failed", e);
            reason = new Failure(ErrorCode.INTERNAL_ERROR, "The scheduler has failed; restart the service: " + e);
        }
        if (handingOver) {
            reason = new Failure(ErrorCode.SERVICE_UNAVAILABLE, "The service is handing its jobs over to another");
        }
        try {
            // With no job open the executors hold nothing, and can be cleared away at once.
            if (handingOver && !runs.isEmpty()) {
                streams.values().forEach(ExecutorStream::close);
            } else {
                pool.close();
            }
        } finally {
            abortRuns(reason);
        }
    }

    private List<Command> handle(List<Event> batch) {
        synchronized (scheduler) {
            return scheduler.handle(batch);
        }
    }

    private List<Event> nextEvents() throws InterruptedException {
        List<Event> batch = new ArrayList<>(List.of(nextEvent()));
        events.drainTo(batch, LARGEST_BATCH);
        return batch;
    }

    private Event nextEvent() throws InterruptedException {
        Optional<Instant> deadline = scheduler.nextDeadline();
        if (deadline.isEmpty()) {
            return events.take();
        }
        Event event =
                events.poll(Duration.between(clock.instant(), deadline.get()).toNanos(), TimeUnit.NANOSECONDS);
        return event == null ? new Event.DeadlineReached() : event;
    }

    private void carryOut(Command command) {
        switch (command) {
            case Command.StartExecutor start -> start(start);
            case Command.StopExecutor(String executor) -> {
                pool.stop(executor);
                fence(executor);
            }
            case Command.Decided(ScalingDecision decision) -> watchers.forEach(watcher -> watcher.accept(decision));
            // Without a stream the executor is about to exit, which tells the scheduler all that it needs.
            case Command.Send(String executor, ToExecutor message) ->
                Optional.ofNullable(streams.get(executor))
                        .ifPresent(stream -> unsent.computeIfAbsent(stream, _ -> new ArrayList<>())
                                .add(message));
            case Command.JobClosed closed ->
                Objects.requireNonNull(runs.remove(closed.job())).tell(closed);
            case Command.ToDriver news ->
                Objects.requireNonNull(runs.get(news.job())).tell(news);
        }
    }

    private void start(Command.StartExecutor order) {
        String executor = order.executor();
        expected.add(executor);
        pool.start(
                        executor,
                        tenants.find(order.tenant()).orElseThrow(),
                        order.size(),
                        reason -> events.add(new Event.ExecutorDelayed(executor, reason)))
                .thenAccept(reason -> exited(executor, reason));
    }

    /** Its pool may be unable to reach it. If it wakes, it finds its stream ended, and cannot open another. */
    private void fence(String executor) {
        expected.remove(executor);
        Optional.ofNullable(streams.remove(executor)).ifPresent(ExecutorStream::close);
    }

    private void exited(String executor, Failure reason) {
        fence(executor);
        LOG.debug(reason.message());
        events.add(new Event.ExecutorExited(executor, reason));
    }

    private synchronized void abortRuns(Failure reason) {
        runs.values().forEach(run -> run.abort(reason));
        ended.complete(reason);
    }
}
