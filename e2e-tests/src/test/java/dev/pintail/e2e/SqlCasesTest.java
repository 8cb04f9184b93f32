package dev.pintail.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.CaseFile;
import dev.pintail.e2e.answers.Recording;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Project;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Fault;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.sdk.client.Environment;
import dev.pintail.sdk.client.ServiceClient;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/**
 * Holds Pintail to Spark's recorded answer to each statement under {@code src/test/resources/sql}.
 *
 * <p>{@code -Dpintail.cases=REGEX} runs only the files whose path has a match. {@code -Dpintail.url=URL} uses a server
 * that is running already, with the token that the command would find.
 */
@EndToEnd
class SqlCasesTest {
    private static final Path CASES = Project.RESOURCES.resolve("sql");
    private static final Pattern SELECTED = Pattern.compile(System.getProperty("pintail.cases", ""));

    /** Where Spark names one of these errors, so must we. For any other it is enough that we blame the user. */
    private static final Map<String, ErrorCode> CODES = Map.of(
            "ARITHMETIC_OVERFLOW", ErrorCode.ARITHMETIC_OVERFLOW,
            "BINARY_ARITHMETIC_OVERFLOW", ErrorCode.ARITHMETIC_OVERFLOW,
            "INTERVAL_ARITHMETIC_OVERFLOW", ErrorCode.ARITHMETIC_OVERFLOW,
            "CAST_OVERFLOW", ErrorCode.ARITHMETIC_OVERFLOW,
            "NUMERIC_VALUE_OUT_OF_RANGE", ErrorCode.ARITHMETIC_OVERFLOW,
            "DIVIDE_BY_ZERO", ErrorCode.DIVIDE_BY_ZERO,
            "REMAINDER_BY_ZERO", ErrorCode.DIVIDE_BY_ZERO,
            "INTERVAL_DIVIDED_BY_ZERO", ErrorCode.DIVIDE_BY_ZERO,
            "CAST_INVALID_INPUT", ErrorCode.INVALID_CAST);

    private final Jobs jobs;

    SqlCasesTest(Testbed testbed) {
        jobs = Optional.ofNullable(System.getProperty("pintail.url"))
                .map(URI::create)
                .map(url -> new Jobs(new ServiceClient(url, Environment.system().tokenFor(url))))
                .orElseGet(() -> testbed.server().jobs());
    }

    @TestFactory
    Stream<DynamicNode> withDefaultSizing() throws IOException {
        List<Path> files = selectedFiles(CASES);
        assertThat(files).as("case files that match '%s'", SELECTED).isNotEmpty();
        return files.stream().map(file -> replay(file, JobSettings.DEFAULT));
    }

    @TestFactory
    @Tag("slow")
    Stream<DynamicNode> withThreeExecutors() throws IOException {
        return selectedFiles(CASES).stream()
                .filter(file -> file.startsWith(CASES.resolve("queries")))
                .map(file -> replay(file, Jobs.executors(3)));
    }

    private static List<Path> selectedFiles(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(path -> path.toString().endsWith(".sql"))
                    .filter(path ->
                            SELECTED.matcher(CASES.relativize(path).toString()).find())
                    .sorted()
                    .toList();
        }
    }

    private DynamicNode replay(Path path, JobSettings settings) {
        String name = CASES.relativize(path).toString();
        return DynamicTest.dynamicTest(name, () -> {
            CaseFile file = new CaseFile(path);
            List<Recording> spark = Recording.read(file.answers());
            assertThat(spark.stream().map(Recording::title))
                    .as("the statements that benchmarks/record-answers last saw in %s", name)
                    .isNotEmpty()
                    .containsExactlyElementsOf(file.statements());
            List<CaseFile.Answered> ours = file.runOn(query -> jobs.answer(jobs.run(query, settings)));
            List<String> disagreements = IntStream.range(0, spark.size())
                    .filter(i -> !agree(spark.get(i), ours.get(i)))
                    .mapToObj(i -> describe(spark.get(i), ours.get(i)))
                    .toList();
            if (!disagreements.isEmpty()) {
                fail("%s: %d of %d answers differ from Spark's%n%n%s"
                        .formatted(name, disagreements.size(), spark.size(), String.join("\n", disagreements)));
            }
        });
    }

    private static boolean agree(Recording spark, CaseFile.Answered ours) {
        if (spark.failure().isEmpty() || !(ours.answer() instanceof Answer.Failed failed)) {
            return spark.equals(ours.recording());
        }
        ErrorCode code = ErrorCode.valueOf(failed.condition());
        String mainCondition = spark.failure().get().replaceFirst("\\..*", "");
        return code.fault() == Fault.USER && code == CODES.getOrDefault(mainCondition, code);
    }

    private static String describe(Recording spark, CaseFile.Answered ours) {
        String indent = "\n           ";
        return spark.title()
                + "\n  Spark:   " + String.join(indent, spark.lines())
                + "\n  Pintail: " + String.join(indent, ours.recording().lines())
                + (ours.answer() instanceof Answer.Failed failed ? " " + failed.message() : "") + "\n";
    }
}
