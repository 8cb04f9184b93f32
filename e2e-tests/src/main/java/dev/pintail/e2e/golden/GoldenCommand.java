package dev.pintail.e2e.golden;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import dev.pintail.protocol.job.JobSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code benchmarks/golden}. */
@Command(
        name = "golden",
        mixinStandardHelpOptions = true,
        description = "Runs Spark's golden files. Fails if a query is wrong, meets a fault, or is no longer right.")
public final class GoldenCommand implements Callable<Integer> {
    private static final Duration QUERY_LIMIT = Duration.ofMinutes(2);

    @Parameters(
            paramLabel = "FILE",
            description = "A regular expression for whole names, such as cast or 'subquery/.*'.")
    private List<Pattern> files = new ArrayList<>();

    @Option(names = "--refused", description = "Show each refused query with its message.")
    private boolean showsRefusals;

    @Option(names = "--top", description = "How many causes and files of refusals to rank.")
    private int top = 25;

    @Option(names = "--executors", description = "Run each query on this many executors, with real exchanges.")
    private @Nullable Integer executors;

    @Option(names = "--record", paramLabel = "PATH", description = "Write the list of right queries here.")
    private @Nullable Path record;

    private GoldenCommand() {}

    /** The properties {@code pintail.distribution} and {@code spark.tests} locate the product and Spark's tests jar. */
    public static void main(String[] arguments) {
        System.exit(new CommandLine(new GoldenCommand()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        Report report = run();
        if (showsRefusals) {
            report.refusals().forEach(System.out::print);
        }
        List<String> problems = report.problems();
        problems.forEach(System.out::print);
        System.out.println("\nRefusals by cause:\n" + report.refusalsByCause(top));
        System.out.println("\nRefusals by file:\n" + report.refusalsByFile(top));
        System.out.println("\n" + report.summary());
        if (record != null) {
            Files.write(record, report.rightList());
        }
        return problems.isEmpty() ? 0 : 1;
    }

    private Report run() throws IOException {
        Path folder = Files.createTempDirectory("pintail-golden");
        Pintail pintail = Pintail.of(Path.of(System.getProperty("pintail.distribution")), folder);
        try (Server server = Server.start(pintail.with("PINTAIL_MEMORY", "4g"))) {
            JobSettings settings = new JobSettings(null, executors, QUERY_LIMIT, null);
            return new GoldenRun(Path.of(System.getProperty("spark.tests")), server.jobs(), settings, folder)
                    .run(name -> files.isEmpty()
                            || files.stream()
                                    .anyMatch(file -> file.matcher(name).matches()));
        } finally {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
