package dev.pintail.benchmarks;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.pintail.benchmarks.engine.Setup;
import dev.pintail.benchmarks.engine.SparkOracle;
import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.answers.Recording;
import dev.pintail.e2e.product.Server;
import dev.pintail.e2e.random.RandomQuery;
import dev.pintail.e2e.random.RandomRun;
import dev.pintail.e2e.random.RandomTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of {@code benchmarks/random}. */
@Command(
        name = "benchmarks/random",
        showDefaultValues = true,
        sortOptions = false,
        mixinStandardHelpOptions = true,
        description = "Runs random queries on Spark and on Pintail, and fails unless their answers agree.")
public final class RandomComparison implements Callable<Integer> {
    private static final int ROWS_SHOWN = 3;
    private static final List<String> TABLES = RandomTable.definitions();

    private final Path project;

    @Option(names = "--seed", paramLabel = "N", description = "The first seed. Each seed is one query.")
    private long first = 1;

    @Option(names = "--count", paramLabel = "N", description = "How many seeds to run.")
    private int count = 10_000;

    @Option(names = "--executors", split = ",", paramLabel = "N", description = "The numbers of executors to run on.")
    private List<Integer> executors = new ArrayList<>(List.of(1, 3));

    @Option(names = "--answers", paramLabel = "FOLDER", description = "Where Spark's answers are kept.")
    private Path answers;

    @Option(names = "--record", paramLabel = "FILE", description = "Also write Spark's answers here, for the tests.")
    private @Nullable Path recordings;

    private RandomComparison(Path project) {
        this.project = project;
        this.answers = project.resolve("benchmarks/target/answers");
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new RandomComparison(Path.of(System.getProperty("pintail.project"))))
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        Path scratch = Files.createTempDirectory("pintail-random");
        Setup setup = Setup.forAnswers(project, scratch);
        try (SparkOracle spark = new SparkOracle(setup, answers)) {
            List<Long> seeds = LongStream.range(first, first + count)
                    .boxed()
                    .filter(seed -> isAnswered(seed, spark))
                    .toList();
            if (recordings != null) {
                Recording.write(
                        recordings,
                        seeds.stream()
                                .map(seed -> RandomRun.recording(seed, expected(seed, spark))
                                        .digested())
                                .toList());
            }
            return compare(seeds, spark, setup) == 0 ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
        } finally {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private static Answer expected(long seed, SparkOracle spark) {
        return spark.answer(new Query(RandomQuery.of(seed), TABLES, Map.of()));
    }

    private static boolean isAnswered(long seed, SparkOracle spark) {
        if (expected(seed, spark) instanceof Answer.Failed failed) {
            System.out.println("Seed " + seed + " is passed over, as Spark fails with " + failed.condition());
            return false;
        }
        return true;
    }

    private long compare(List<Long> seeds, SparkOracle spark, Setup setup) {
        long differences = 0;
        try (Server server = Server.start(setup.pintail())) {
            RandomRun run = new RandomRun(server.jobs(), RandomTable.write(server.jobs(), setup.scratch()));
            for (int executorCount : executors) {
                long found = seeds.parallelStream()
                        .filter(seed -> !agrees(seed, expected(seed, spark), run.answer(seed, executorCount)))
                        .count();
                System.out.println("With --executors " + executorCount + ", " + found + " of " + seeds.size()
                        + " queries differ from Spark");
                differences += found;
            }
        }
        return differences;
    }

    private static boolean agrees(long seed, Answer expected, Answer actual) {
        boolean agrees = RandomRun.recording(seed, expected).equals(RandomRun.recording(seed, actual));
        if (!agrees) {
            System.out.println(
                    "--seed " + seed + " --count 1\n  " + RandomQuery.of(seed) + "\n  " + difference(expected, actual));
        }
        return agrees;
    }

    private static String difference(Answer expected, Answer actual) {
        if (!(expected instanceof Answer.Rows sparks && actual instanceof Answer.Rows ours)) {
            return actual.toString();
        }
        if (!sparks.columns().equals(ours.columns())) {
            return "Only Spark has " + onlyIn(sparks.columns(), ours.columns()) + ", and only Pintail "
                    + onlyIn(ours.columns(), sparks.columns());
        }
        return "Only in Spark's %d rows:   %s%n  Only in Pintail's %d rows: %s"
                .formatted(
                        sparks.rows().size(),
                        onlyIn(sparks.rows(), ours.rows()),
                        ours.rows().size(),
                        onlyIn(ours.rows(), sparks.rows()));
    }

    private static <T> List<T> onlyIn(List<T> these, List<T> others) {
        Multiset<T> unmatched = HashMultiset.create(others);
        return these.stream()
                .filter(item -> !unmatched.remove(item))
                .sorted(Comparator.comparing(String::valueOf))
                .limit(ROWS_SHOWN)
                .toList();
    }
}
