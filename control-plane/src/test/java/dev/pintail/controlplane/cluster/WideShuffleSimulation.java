package dev.pintail.controlplane.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.controlplane.job.UnstoredJob;
import dev.pintail.controlplane.store.WinStore;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Input;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.PartitionSizes;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.scheduler.Capacity;
import dev.pintail.scheduler.Command;
import dev.pintail.scheduler.Event;
import dev.pintail.scheduler.Scheduler;
import dev.pintail.scheduler.Timeouts;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Prints what a shuffle of 10,000 by 10,000 on 1,000 executors costs the control plane, by its real code for all but
 * sockets and the database. It is a measurement, so it runs only when it is named, with {@code -Dtest}.
 *
 * <p>Executors answer at once, so events always wait, as they do when the scheduler is the limit.
 */
class WideShuffleSimulation {
    private static final int EXECUTORS = 1000;
    private static final int TASKS = 10_000;
    private static final int JOBS = 2;
    private static final ExecutorSize SIZE = new ExecutorSize(4, DataSize.parse("16g"));
    private static final Duration NEVER = Duration.ofDays(1);
    private static final Metrics METRICS =
            new Metrics(Duration.ofSeconds(5), DataSize.ZERO, DataSize.ofMebibytes(256), DataSize.ZERO, DataSize.ZERO);
    private static final String SQL = "SELECT c0, c1 FROM input0 WHERE c0 > 0 ".repeat(50);
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** The threads of the real service, by their work. */
    private enum Part {
        SCHEDULER,
        READING_REPORTS,
        JOURNAL_AND_RECORD
    }

    private final Capacity capacity = new Capacity(List.of(SIZE), SIZE.times(EXECUTORS), 0);
    private final Map<String, OrderEncoder> streams = new HashMap<>();
    private final Deque<Supplier<Event>> arriving = new ArrayDeque<>();
    private final Map<Part, Duration> times = new EnumMap<>(Part.class);
    private final List<PartitionSizes> outputs =
            LongStream.range(0, 8).mapToObj(WideShuffleSimulation::sizes).toList();
    private final List<Command.TaskWon> unsaved = new ArrayList<>();
    private final List<Command.StageFinished> finished = new ArrayList<>();
    private Instant now = Instant.EPOCH;
    private final Scheduler scheduler =
            new Scheduler(capacity, new Timeouts(NEVER, NEVER, NEVER, NEVER, NEVER), () -> now);
    private UnstoredJob record = new UnstoredJob();
    private long sentBytes;
    private long rowsRead;

    @Test
    void run() {
        for (int job = 1; job <= JOBS; job++) {
            record = new UnstoredJob();
            finished.clear();
            times.clear();
            sentBytes = 0;
            rowsRead = 0;
            runJob("job-" + job);
        }
    }

    private void runJob(String job) {
        tell(new Event.OpenJob(
                job, capacity.terms(Capacity.DEFAULT_TENANT, new JobSettings(null, EXECUTORS, null, null)), 0));
        Input table = new Input.FromTable(new Scan("parquet", Map.of(), List.of(), List.of()));
        DataSize file = DataSize.ofMebibytes(128);
        tell(new Event.SubmitStage(
                job,
                stage(
                        0,
                        table,
                        new Output.Shuffle(TASKS),
                        task -> new Portion.Splits(List.of(
                                new Split("s3://lake/sales/part-" + task + ".parquet", "v1", file, 0, 1, file)))),
                List.of()));
        tell(new Event.SubmitStage(
                job,
                stage(
                        1,
                        new Input.FromStage(0, List.of()),
                        new Output.DataFiles("s3://lake/out", "parquet", Map.of()),
                        task -> new Portion.Partitions(task, task + 1)),
                List.of()));
        assertThat(finished).hasSize(2);
        assertThat(rowsRead).isEqualTo(finished.getFirst().product().rows());
        // Until the job closes, all that it has gathered is held.
        System.gc();
        DataSize heap = new DataSize(
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
        Duration all = times.values().stream().reduce(Duration.ZERO, Duration::plus);
        System.out.printf(
                Locale.ROOT,
                "%s: %,d tasks a second on the scheduler's thread, and %,d with all threads on one core. Peak live heap %s, orders %s, CPU %s%n",
                job,
                rate(times.get(Part.SCHEDULER)),
                rate(all),
                heap,
                new DataSize(sentBytes),
                times);
        tell(new Event.CloseJob(job));
    }

    /** Gives the scheduler an event, and then all that follow from it. */
    private void tell(Event event) {
        arriving.add(() -> event);
        while (!arriving.isEmpty()) {
            List<Event> batch = Stream.generate(arriving::remove)
                    .limit(Math.min(arriving.size(), SchedulerLoop.LARGEST_BATCH))
                    .map(Supplier::get)
                    .toList();
            now = now.plusMillis(batch.size() / 20);
            timed(Part.SCHEDULER, () -> {
                scheduler.handle(batch).forEach(this::carryOut);
                return scheduler.nextDeadline();
            });
            timed(Part.JOURNAL_AND_RECORD, () -> {
                record.save();
                return Json.write(unsaved.stream()
                        .map(won -> new WinStore.Entry("stage", List.of(), TASKS, won.win()))
                        .toList());
            });
            unsaved.clear();
        }
    }

    private void carryOut(Command command) {
        switch (command) {
            case Command.StartExecutor start -> {
                streams.put(start.executor(), new OrderEncoder());
                answer(
                        start.executor(),
                        () -> new FromExecutor.Ready(
                                start.executor(),
                                "grpc+tls://10.0.%s.%s:40000"
                                        .formatted(
                                                start.executor().hashCode() & 0xff,
                                                start.executor().substring("executor-".length()))));
            }
            case Command.Send(String executor, ToExecutor order) -> send(executor, order);
            case Command.AttemptChanged changed -> record.progress().attemptChanged(changed.status());
            case Command.StageChanged changed -> record.progress().stageChanged(changed.status());
            case Command.TaskWon won -> unsaved.add(won);
            case Command.StageFinished stage -> finished.add(stage);
            default -> {}
        }
    }

    private void send(String executor, ToExecutor order) {
        sentBytes += streams.get(executor).encode(List.of(order)).getBytes(StandardCharsets.UTF_8).length;
        if (order instanceof ToExecutor.RunTask task) {
            rowsRead +=
                    task.wide().stream().mapToLong(ToExecutor.WideInput::rows).sum();
            answer(executor, () -> new FromExecutor.TaskSucceeded(task.id(), product(task), METRICS));
        } else if (order instanceof ToExecutor.Ping(long number)) {
            // Every earlier order has been answered by then.
            answer(executor, () -> new FromExecutor.Pong(number, List.of()));
        }
    }

    /** The executor's side is not counted. */
    private void answer(String executor, Supplier<FromExecutor> report) {
        arriving.add(() -> {
            byte[] message = Json.write(report.get()).getBytes(StandardCharsets.UTF_8);
            return timed(
                    Part.READING_REPORTS,
                    () -> new Event.ExecutorReported(
                            executor,
                            Reports.readAll(new String(message, StandardCharsets.UTF_8))
                                    .getFirst()));
        });
    }

    private Product product(ToExecutor.RunTask task) {
        if (task.id().stage() == 1) {
            return new Product(
                    1,
                    List.of(),
                    List.of(),
                    List.of(new Product.WrittenFile("s3://lake/out/" + task.id(), DataSize.ofMebibytes(100))));
        }
        PartitionSizes sizes = outputs.get(task.id().task() % outputs.size());
        return new Product(sizes.rows(new Portion.Partitions(0, TASKS)), sizes, List.of(), List.of());
    }

    private <T> T timed(Part part, Supplier<T> work) {
        long start = THREADS.getCurrentThreadCpuTime();
        T result = work.get();
        times.merge(part, Duration.ofNanos(THREADS.getCurrentThreadCpuTime() - start), Duration::plus);
        return result;
    }

    private static long rate(Duration time) {
        return Duration.ofSeconds(2L * TASKS).dividedBy(time);
    }

    private static Stage stage(int id, Input input, Output output, IntFunction<Portion> portion) {
        return new Stage(
                id,
                "stage " + id,
                new Fragment(SQL, List.of(input), List.of(), output, false),
                IntStream.range(0, TASKS)
                        .mapToObj(task -> new Slice(List.of(portion.apply(task))))
                        .toList(),
                Demand.LEAST);
    }

    /** About 256 MiB in rows of 100 bytes, spread by a hash. */
    private static PartitionSizes sizes(long seed) {
        Random random = new Random(seed);
        return PartitionSizes.copyOf(DoubleStream.generate(() -> random.nextGaussian(270, 16))
                .limit(TASKS)
                .mapToObj(rows -> new Product.PartitionSize((long) rows, new DataSize((long) (100 * rows))))
                .toList());
    }
}
