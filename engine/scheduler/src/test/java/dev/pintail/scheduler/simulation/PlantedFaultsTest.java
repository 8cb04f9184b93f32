package dev.pintail.scheduler.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles the scheduler with one line made wrong, and expects the simulation to name the rule that this breaks. */
class PlantedFaultsTest {
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0}: {3}")
    @CsvSource(delimiter = '|', textBlock = """
            Edition    | repeatable ? basis : attempts         | basis                  | Two runs of a task are never mixed
            StageRun   | earlier.win().basis() ==              | 1 !=                   | Two runs of a task are never mixed
            AttemptIds | resumptions * AttemptId.PER_LEADER    | 0                      | id is used once
            Room       | freeSlots -= attempt.grant().slots(); | freeSlots -= 0;        | Tasks have the cores
            Autoscaler | !isOverQuota(kind)                    | true                   | quota is never exceeded
            Pulse      | multipliedBy(sent - answered)         | multipliedBy(0)        | Every job ends
            """)
    void theSimulationCatchesIt(String file, String right, String wrong, String rule) throws Exception {
        try (URLClassLoader faulty = compile(file, right, wrong)) {
            Method run = faulty.loadClass(Simulation.class.getName()).getMethod("run", long.class);

            long seed = LongStream.range(0, 1000)
                    .filter(each -> complaint(run, each).contains(rule))
                    .findFirst()
                    .orElseThrow();

            assertThat(complaint(run, seed)).as("replayed").contains(rule).endsWith("-Dseed=" + seed);
        }
    }

    private static String complaint(Method run, long seed) {
        Throwable thrown = catchThrowable(() -> run.invoke(null, seed));
        return thrown == null ? "" : thrown.getCause().getMessage();
    }

    private URLClassLoader compile(String file, String right, String wrong) throws IOException {
        String source = Files.readString(Path.of("src/main/java/dev/pintail/scheduler", file + ".java"));
        assertThat(source).containsOnlyOnce(right);
        Path planted = Files.writeString(folder.resolve(file + ".java"), source.replace(right, wrong));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                CLASS_PATH,
                                "-d",
                                folder.toString(),
                                planted.toString()))
                .isZero();

        List<URL> path = new ArrayList<>(List.of(folder.toUri().toURL()));
        for (String entry : CLASS_PATH.split(File.pathSeparator, -1)) {
            path.add(Path.of(entry).toUri().toURL());
        }
        return new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }
}
