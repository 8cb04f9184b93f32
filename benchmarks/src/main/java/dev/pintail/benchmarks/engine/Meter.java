package dev.pintail.benchmarks.engine;

import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Watches what some processes use, from its creation on. One that exits counts up to its last reading. */
public final class Meter implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofMillis(500);
    private static final Pattern PSS = Pattern.compile("(?m)^Pss:\\s+(\\d+) kB");

    private final Supplier<List<ProcessHandle>> processes;
    private final Map<ProcessHandle, Duration> cpuTimes = new ConcurrentHashMap<>();
    private final AtomicLong peakBytes = new AtomicLong();
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private final Duration before;

    @SuppressWarnings("FutureReturnValueIgnored") // Closing ends it.
    public Meter(Supplier<List<ProcessHandle>> processes) {
        this.processes = processes;
        this.before = cpuTimeEver(processes.get());
        clock.scheduleWithFixedDelay(this::read, 0, INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    public Duration cpuTime() {
        return cpuTimeEver(processes.get()).minus(before);
    }

    /** The highest sum of proportional set sizes, which counts a shared page once. Zero unless this is Linux. */
    public DataSize peakMemory() {
        return new DataSize(peakBytes.get());
    }

    @Override
    public void close() {
        clock.shutdownNow();
    }

    private void read() {
        List<ProcessHandle> running = processes.get();
        cpuTimeEver(running);
        peakBytes.accumulateAndGet(
                running.stream().mapToLong(Meter::proportionalBytes).sum(), Math::max);
    }

    private Duration cpuTimeEver(List<ProcessHandle> running) {
        running.forEach(process -> process.info().totalCpuDuration().ifPresent(time -> cpuTimes.put(process, time)));
        return cpuTimes.values().stream().reduce(Duration.ZERO, Duration::plus);
    }

    private static long proportionalBytes(ProcessHandle process) {
        try {
            return PSS.matcher(Files.readString(Path.of("/proc", Long.toString(process.pid()), "smaps_rollup")))
                    .results()
                    .mapToLong(match -> Long.parseLong(match.group(1)) * 1024)
                    .sum();
        } catch (IOException exited) {
            return 0;
        }
    }
}
