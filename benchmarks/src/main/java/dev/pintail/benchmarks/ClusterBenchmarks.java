package dev.pintail.benchmarks;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.pintail.benchmarks.cluster.ColdStart;
import dev.pintail.benchmarks.cluster.Mix;
import dev.pintail.benchmarks.cluster.Usage;
import dev.pintail.e2e.cluster.Installation;
import dev.pintail.e2e.cluster.Site;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of {@code benchmarks/cluster}. The report goes to standard output, and progress to standard error. */
@Command(
        name = "benchmarks/cluster",
        showDefaultValues = true,
        sortOptions = false,
        description = "Installs Pintail on Kubernetes, and measures its cold starts and the memory of its pods.")
public final class ClusterBenchmarks implements Callable<Integer> {
    private static final ExecutorSize LIMIT = new ExecutorSize(4, DataSize.parse("8g"));
    private static final ExecutorSize SMALL = new ExecutorSize(1, DataSize.parse("1g"));
    private static final ExecutorSize LARGE = new ExecutorSize(2, DataSize.parse("4g"));

    /** Cheapest first. More small executors would fail at the same job as one does. */
    private static final List<FixedPool> FIXED_POOLS =
            List.of(new FixedPool(1, SMALL), new FixedPool(1, LARGE), new FixedPool(2, LARGE));

    @Option(names = "--starts", paramLabel = "N", description = "Cold starts to time.")
    private int starts = 5;

    @Option(names = "--bursts", paramLabel = "N", description = "Bursts of jobs in the mix.")
    private int bursts = 3;

    @Option(names = "--period", paramLabel = "SECONDS", description = "The time from one burst to the next.")
    private int period = 60;

    @Option(names = "--seed", paramLabel = "N", description = "Chooses the jobs of the mix.")
    private long seed = 1;

    @SuppressWarnings("UnusedVariable") // Picocli reads it.
    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    private boolean help;

    private ClusterBenchmarks() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new ClusterBenchmarks()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (starts < 1 || bursts < 1 || period < 1) {
            throw misuse("--starts, --bursts and --period must be above zero");
        }
        Site site = Site.from(name -> Optional.ofNullable(System.getenv(name))
                .orElseThrow(() -> misuse(name + " is not set. On the testbed, run: .ci/cluster benchmarks/cluster")));
        Path project = Path.of(System.getProperty("pintail.project"));
        Path scratch = Files.createTempDirectory(project.resolve("benchmarks/target"), "scratch");
        System.err.println("Installing");
        try (Installation installation = Installation.apply(site, project, scratch, LIMIT, Map.of(), List.of())) {
            System.out.println(coldStarts(installation));
            System.out.println(cost(installation));
            System.out.println(Report.hardware());
            return CommandLine.ExitCode.OK;
        } finally {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private String coldStarts(Installation installation) {
        System.err.println("Timing cold starts");
        ColdStart first = ColdStart.measure(installation);
        List<ColdStart> later = Stream.generate(() -> ColdStart.measure(installation))
                .limit(starts)
                .toList();
        return Report.table(List.of(
                List.of("Cold start", "The service's first job", "Median of the next " + starts, "Slowest of those"),
                spread("From zero pods to a result", ColdStart::firstResult, first, later),
                spread("From an executor's start until it is ready", ColdStart::executorReady, first, later)));
    }

    private static List<String> spread(
            String name, Function<ColdStart, Duration> figure, ColdStart first, List<ColdStart> later) {
        List<Duration> times = later.stream().map(figure).sorted().toList();
        return List.of(
                name,
                Report.seconds(figure.apply(first)),
                Report.seconds(times.get(times.size() / 2)),
                Report.seconds(times.get(times.size() - 1)));
    }

    private String cost(Installation installation) throws InterruptedException {
        Mix mix = new Mix(seed, bursts);
        Duration gap = Duration.ofSeconds(period);
        System.err.println("Running the mix with autoscaling");
        Usage scaled = Usage.ofAutoscaling(installation, mix, gap);
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Pool", "Mean time of a job", "GiB-seconds"));
        rows.add(row("Autoscaled", scaled));
        for (FixedPool pool : FIXED_POOLS) {
            System.err.println("Running the mix on " + pool);
            Optional<Usage> fixed = Usage.ofFixedPool(installation, pool.size(), pool.count(), mix, gap);
            rows.add(fixed.map(usage -> row(pool.toString(), usage))
                    .orElse(List.of(pool.toString(), "Ran out of memory", "")));
            if (fixed.isPresent() && fixed.get().meanTime().compareTo(scaled.meanTime()) <= 0) {
                return Report.table(rows)
                        + String.format(
                                Locale.ROOT,
                                "%nAutoscaling took %.0f%% of the memory-seconds of the cheapest fixed pool that is as fast.%n",
                                100 * scaled.gibibyteSeconds() / fixed.get().gibibyteSeconds());
            }
        }
        return Report.table(rows) + "\nNo fixed pool within the limit is as fast as autoscaling.\n";
    }

    private static List<String> row(String pool, Usage usage) {
        return List.of(pool, Report.seconds(usage.meanTime()), Long.toString(Math.round(usage.gibibyteSeconds())));
    }

    private CommandLine.ParameterException misuse(String message) {
        return new CommandLine.ParameterException(new CommandLine(this), message);
    }

    private record FixedPool(int count, ExecutorSize size) {
        @Override
        public String toString() {
            return count + " of " + size;
        }
    }
}
