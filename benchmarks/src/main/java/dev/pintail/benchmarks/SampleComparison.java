package dev.pintail.benchmarks;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.pintail.benchmarks.engine.Setup;
import dev.pintail.benchmarks.engine.SparkOracle;
import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.answers.Recording;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.product.Server;
import dev.pintail.protocol.job.JobSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The command line of {@code benchmarks/samples}. */
@Command(
        name = "benchmarks/samples",
        mixinStandardHelpOptions = true,
        description = {
            "Reads each sample file in a folder, and fails unless all are read right.",
            "NAME.parquet must give Spark's types and values, and those of any NAME_expect.csv beside it.",
            "NAME.csv must give the objects in NAME.json, if that is beside it."
        })
public final class SampleComparison implements Callable<Integer> {
    private final Path project;

    @Parameters(paramLabel = "FOLDER", description = "Searched at any depth.")
    private Path samples = Path.of("");

    private int checks;
    private int differences;

    private SampleComparison(Path project) {
        this.project = project;
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new SampleComparison(Path.of(System.getProperty("pintail.project"))))
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        Path scratch = Files.createTempDirectory("pintail-samples");
        Setup setup = Setup.forAnswers(project, scratch);
        try (SparkOracle spark = new SparkOracle(setup, scratch.resolve("answers"));
                Server server = Server.start(setup.pintail());
                Stream<Path> files = Files.walk(samples.toAbsolutePath())) {
            for (Path file : files.sorted().toList()) {
                if (MoreFiles.getFileExtension(file).equals("parquet")) {
                    compareParquet(file, server.jobs(), spark);
                } else if (MoreFiles.getFileExtension(file).equals("csv") && Files.exists(beside(file, ".json"))) {
                    compareCsv(file, server.jobs());
                }
            }
        } finally {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        System.out.println(differences + " of " + checks + " comparisons differ");
        return differences == 0 && checks > 0 ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
    }

    private void compareParquet(Path file, Jobs jobs, SparkOracle spark) throws IOException {
        Query query = Query.of("SELECT * FROM parquet.`" + file.toString().replace("`", "``") + "`", Map.of());
        Answer ours = jobs.answer(jobs.run(query, JobSettings.DEFAULT));
        Answer sparks = spark.answer(query);
        if (sparks instanceof Answer.Failed failed && ours instanceof Answer.Rows) {
            System.out.println(file + " is read, but Spark fails with " + failed.condition());
        } else {
            compare(
                    file,
                    "Spark",
                    Recording.of("", query, sparks).lines(),
                    Recording.of("", query, ours).lines());
        }
        Path expected = beside(file, "_expect.csv");
        if (Files.exists(expected)) {
            List<List<@Nullable String>> rows = new CsvMapper()
                    .enable(CsvParser.Feature.WRAP_AS_ARRAY)
                    .enable(CsvParser.Feature.EMPTY_UNQUOTED_STRING_AS_NULL)
                    .readValue(expected.toFile(), new TypeReference<>() {});
            compare(
                    file,
                    expected.getFileName(),
                    rows.subList(1, rows.size()),
                    ours instanceof Answer.Rows table ? table.rows() : ours);
        }
    }

    private void compareCsv(Path file, Jobs jobs) throws IOException {
        Path expected = beside(file, ".json");
        List<Map<String, String>> objects = new ObjectMapper().readValue(expected.toFile(), new TypeReference<>() {});
        Answer ours =
                jobs.answer(jobs.run(Query.of("SELECT * FROM t", Map.of("t", file.toString())), JobSettings.DEFAULT));
        compare(file, expected.getFileName(), objects, ours instanceof Answer.Rows table ? asObjects(table) : ours);
    }

    /** Such files spell a missing value as the empty string. */
    private static List<Map<String, String>> asObjects(Answer.Rows table) {
        return table.rows().stream()
                .map(row -> IntStream.range(0, row.size())
                        .boxed()
                        .collect(Collectors.toMap(
                                column -> table.columns().get(column).name(),
                                column -> Objects.requireNonNullElse(row.get(column), ""))))
                .toList();
    }

    private void compare(Path file, Object authority, Object expected, Object actual) {
        checks++;
        if (!expected.equals(actual)) {
            differences++;
            System.out.printf("%s%n  %s: %.500s%n  Pintail: %.500s%n", file, authority, expected, actual);
        }
    }

    private static Path beside(Path file, String ending) {
        return file.resolveSibling(MoreFiles.getNameWithoutExtension(file) + ending);
    }
}
