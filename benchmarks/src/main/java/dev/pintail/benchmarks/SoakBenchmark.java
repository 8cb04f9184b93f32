package dev.pintail.benchmarks;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.pintail.benchmarks.soak.Crowd;
import dev.pintail.benchmarks.soak.Gauge;
import dev.pintail.benchmarks.soak.Trend;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of {@code benchmarks/soak}. */
@Command(
        name = "benchmarks/soak",
        showDefaultValues = true,
        description =
                "Runs mixed jobs from many clients, and fails unless every answer is right and what the service holds levels off.")
public final class SoakBenchmark implements Callable<Integer> {
    /** The processes are sampled after each, at rest, so that a leak is not hidden by the work in hand. */
    private static final int WAVES = 12;

    private static final int DISK_NOISE = 4;

    private static final Map<String, String> SETTINGS = Map.of(
            "PINTAIL_CORES", "2",
            "PINTAIL_MEMORY", "3g",
            "PINTAIL_EXECUTOR_CLASSES", "1:1536m",
            "PINTAIL_WARM_EXECUTORS", "2",
            "PINTAIL_KEEP_RESULTS", "15s",
            "PINTAIL_KEEP_HISTORY", "15s");

    private final Path project = Path.of(System.getProperty("pintail.project"));
    private final Map<String, Trend> trends = new LinkedHashMap<>();
    private final Set<ProcessHandle> executorsSeen = new HashSet<>();

    @Option(names = "--jobs", paramLabel = "N", description = "How many jobs to run.")
    private int jobs = 2000;

    @Option(names = "--clients", paramLabel = "N", description = "How many clients run them at once.")
    private int clients = 50;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description =
                    "The least time to spread them over. Clean-up runs each minute, so the disk needs 200 to show its level.")
    private int seconds = 200;

    @SuppressWarnings("UnusedVariable") // Picocli reads it.
    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    private boolean help;

    private SoakBenchmark() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new SoakBenchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory(project.resolve("benchmarks/target"), "scratch");
        try (Server server = Server.start(Pintail.of(project.resolve("cli/target/pintail"), scratch)
                        .with(SETTINGS));
                Crowd crowd = new Crowd(server, clients, scratch)) {
            Report report = report(crowd, soak(server, crowd));
            System.out.println(report.markdown() + "\n" + Report.hardware());
            report.faults().forEach(fault -> System.err.println("FAILED: " + fault));
            return report.faults().isEmpty() ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
        } finally {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    /** Returns the time for which jobs were running. */
    private Duration soak(Server server, Crowd crowd) throws IOException, InterruptedException {
        Duration busy = Duration.ZERO;
        for (int wave = 0; wave < WAVES; wave++) {
            long start = System.nanoTime();
            crowd.run(wave * jobs / WAVES, (wave + 1) * jobs / WAVES);
            busy = busy.plusNanos(System.nanoTime() - start);
            TimeUnit.NANOSECONDS.sleep(TimeUnit.SECONDS.toNanos(seconds) / WAVES - (System.nanoTime() - start));
            sample(server);
            System.err.println("Wave " + (wave + 1) + " of " + WAVES + ": " + crowd.right() + " jobs right");
        }
        return busy;
    }

    private void sample(Server server) throws IOException {
        ProcessHandle controlPlane =
                server.invocation().process().children().findFirst().orElseThrow();
        List<ProcessHandle> executors = server.invocation().executors();
        executorsSeen.addAll(executors);
        Path home = server.pintail().home();
        double scratch = Gauge.disk(home.resolve("scratch"));
        sample("Control plane", List.of(controlPlane), Gauge.disk(home) - scratch);
        sample("Executors", executors, scratch);
    }

    private void sample(String name, List<ProcessHandle> processes, double disk) throws IOException {
        for (Gauge gauge : Gauge.values()) {
            double total = 0;
            for (ProcessHandle process : processes) {
                total += gauge.read(process);
            }
            note(name + ": " + gauge.label(), gauge.noise(), total);
        }
        note(name + ": disk, MiB", DISK_NOISE, disk);
    }

    private void note(String name, int noise, double value) {
        trends.computeIfAbsent(name, key -> new Trend(noise, new ArrayList<>()))
                .samples()
                .add(value);
    }

    private Report report(Crowd crowd, Duration busy) {
        List<String> faults = new ArrayList<>(crowd.faults());
        if (crowd.right() != jobs) {
            faults.add(jobs - crowd.right() + " jobs were lost or wrong");
        }
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Peak at rest", "First third", "Middle third", "Last third", "Levels off"));
        trends.forEach((name, trend) -> {
            List<String> row = new ArrayList<>(List.of(name));
            IntStream.range(0, 3)
                    .forEach(third -> row.add(String.format(Locale.ROOT, "%.0f", trend.peakOfThird(third))));
            row.add(trend.levelsOff() ? "yes" : "no");
            rows.add(row);
            if (!trend.levelsOff()) {
                faults.add(name + " goes on growing: "
                        + trend.samples().stream().map(Math::round).toList());
            }
        });
        String summary =
                "%d of %d jobs from %d clients ended as they should, in %s of work on %d executor processes.\n\n"
                        .formatted(crowd.right(), jobs, clients, Report.seconds(busy), executorsSeen.size());
        return new Report(summary + Report.table(rows), faults);
    }
}
