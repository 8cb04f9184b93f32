package dev.pintail.benchmarks;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.sun.management.OperatingSystemMXBean;
import dev.pintail.benchmarks.engine.Contender;
import dev.pintail.benchmarks.engine.ProgramRuns;
import dev.pintail.benchmarks.engine.Setup;
import dev.pintail.benchmarks.programs.Workload;
import dev.pintail.e2e.workload.QuerySet;
import dev.pintail.e2e.workload.Tpch;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of {@code benchmarks/run}. The report goes to standard output, and progress to standard error. */
@Command(
        name = "benchmarks/run",
        showDefaultValues = true,
        sortOptions = false,
        description = "Times TPC-H or TPC-DS on Pintail and its peers, and fails unless their answers agree.")
public final class Benchmarks implements Callable<Integer> {
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    /** Enough to have the JIT compiler and every lazy start-up out of the way, at a tenth of the usual run's cost. */
    private static final BigDecimal LARGEST_WARM_UP = BigDecimal.ONE;

    private final Path project;

    @Option(names = "--benchmark", paramLabel = "NAME", description = "Which queries: ${COMPLETION-CANDIDATES}.")
    private Standard standard = Standard.TPCH;

    @Option(names = "--cold", description = "Skip the warm-up, as when only the answers matter.")
    private boolean cold;

    @Option(names = "--scale", paramLabel = "N", description = "The scale factor.")
    private BigDecimal scale = BigDecimal.TEN;

    @Option(names = "--queries", split = ",", paramLabel = "N", description = "The queries to run, if not all.")
    private List<String> chosen = new ArrayList<>();

    @Option(names = "--engines", split = ",", paramLabel = "NAME", description = "The engines to time.")
    private Set<Contender> contenders = EnumSet.allOf(Contender.class);

    @Option(names = "--runs", paramLabel = "N", description = "Timed passes; each query's median is reported.")
    private int runs = 1;

    @Option(names = "--memory", paramLabel = "SIZE", description = "The memory of each engine.")
    private DataSize memory = DataSize.parse("8g");

    @Option(names = "--data", paramLabel = "FOLDER", description = "Where generated data is kept.")
    private Path data;

    @Option(names = "--comet-jdk", paramLabel = "FOLDER", description = "The home of a JDK 17, for Comet.")
    private Path cometJdk = Path.of(System.getProperty("pintail.comet-jdk"));

    @Option(names = "--record", paramLabel = "FILE", description = "Also write Spark's answers to this file.")
    private @Nullable Path recordings;

    @Option(names = "--spill", description = "Instead of TPC-H, sort and join more than an executor can hold.")
    private boolean spill;

    @Option(names = "--tracing", description = "Compare Pintail's CPU time on TPC-H with tracing on and off.")
    private boolean tracing;

    @Option(names = "--sdk", description = "Instead of TPC-H, time Java programs on Spark and on two executors.")
    private boolean sdk;

    @Option(names = "--workloads", split = ",", paramLabel = "NAME", description = "With --sdk, the programs to run.")
    private Set<Workload> workloads = EnumSet.allOf(Workload.class);

    @Option(names = "--fraction", paramLabel = "N", description = "With --sdk, the share of the full inputs to use.")
    private double fraction = 1;

    @SuppressWarnings("UnusedVariable") // Picocli reads it.
    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    private boolean help;

    private Benchmarks(Path project) {
        this.project = project;
        this.data = project.resolve("benchmarks/target/tpch");
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmarks(Path.of(System.getProperty("pintail.project"))))
                .registerConverter(DataSize.class, DataSize::parse)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        Optional<String> misuse = misuse();
        if (misuse.isPresent()) {
            System.err.println(misuse.get());
            return CommandLine.ExitCode.USAGE;
        }
        Path scratch = Files.createTempDirectory(project.resolve("benchmarks/target"), "scratch");
        try {
            Setup setup = new Setup(project, scratch, CORES, memory, cometJdk.toAbsolutePath());
            Report report =
                    spill ? SpillBenchmark.run(setup) : sdk ? sdk(setup) : tracing ? tracing(setup) : queries(setup);
            System.out.println(report.markdown() + "\n" + hardware());
            report.faults().forEach(fault -> System.err.println("FAILED: " + fault));
            return report.faults().isEmpty() ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
        } finally {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private Optional<String> misuse() {
        if (runs < 1 || scale.signum() <= 0 || fraction <= 0) {
            return Optional.of("--runs, --scale and --fraction must be above zero");
        }
        if (sdk && (spill || sdkContenders().isEmpty())) {
            return Optional.of("--sdk needs spark or pintail_2 among the --engines, and does not go with --spill");
        }
        if (tracing && (spill || sdk || standard != Standard.TPCH)) {
            return Optional.of("--tracing is for TPC-H, and goes with neither --spill nor --sdk");
        }
        if (!standard.queries().containsAll(names())) {
            return Optional.of("--queries must be among "
                    + String.join(",", standard.queries()).replace("q", ""));
        }
        if (!spill
                && !sdk
                && !tracing
                && contenders.contains(Contender.COMET)
                && !Files.isExecutable(cometJdk.resolve("bin/java"))) {
            return Optional.of("Comet needs a JDK 17. Name its home with --comet-jdk, or leave comet out of --engines");
        }
        if (recordings != null && !contenders.contains(Contender.SPARK)) {
            return Optional.of("--record needs spark among the --engines");
        }
        return Optional.empty();
    }

    private Report tracing(Setup setup) throws IOException {
        return new TracingBenchmark(setup, Tpch.generate(setup.pintail(), scale, data.toAbsolutePath()), names(), runs)
                .run();
    }

    private Report sdk(Setup setup) throws IOException {
        return new SdkBenchmark(setup, fraction, workloads.stream().sorted().toList(), runs).run(sdkContenders());
    }

    private List<Contender> sdkContenders() {
        return ProgramRuns.CONTENDERS.stream().filter(contenders::contains).toList();
    }

    private List<String> names() {
        return chosen.isEmpty()
                ? standard.queries()
                : chosen.stream().distinct().map(number -> "q" + number).toList();
    }

    private Report queries(Setup setup) throws IOException {
        System.err.println("Preparing the data in " + data);
        BigDecimal warmUpScale = scale.min(LARGEST_WARM_UP);
        QuerySet warmUp = cold ? null : standard.generate(setup.pintail(), warmUpScale, data.toAbsolutePath());
        QuerySet timed = standard.generate(setup.pintail(), scale, data.toAbsolutePath());
        QueryBenchmark benchmark = new QueryBenchmark(setup, timed, warmUp, names(), runs);
        Timings timings = benchmark.run(contenders);
        if (recordings != null) {
            benchmark.record(recordings);
        }
        String description =
                "%s at scale %s, with %d cores and %s for each engine. Timed passes: %d, %s. Held to Spark's answers: %d of %d."
                        .formatted(
                                standard.title(),
                                scale,
                                setup.cores(),
                                setup.memory(),
                                runs,
                                cold ? "from cold" : "after one at scale " + warmUpScale,
                                names().stream()
                                        .flatMap(query -> benchmark.sparksAnswer(query).stream())
                                        .count(),
                                names().size());
        return new Report(
                description + "\n\n" + TimingTables.of(timings),
                Agreement.faults(timings, timed, benchmark::sparksAnswer));
    }

    static String hardware() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return "Hardware: %d %s cores, %s of memory; %s %s; Java %s."
                .formatted(
                        CORES,
                        system.getArch(),
                        new DataSize(system.getTotalMemorySize()),
                        system.getName(),
                        system.getVersion(),
                        Runtime.version());
    }
}
