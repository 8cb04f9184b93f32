package dev.pintail.e2e.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.product.Exit;
import dev.pintail.e2e.product.Invocation;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.support.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a new user does first. These are slow, and need the archive that the profile {@code dist} packs. */
@Tag("distribution")
@Tag("long")
class OutsideTheCheckoutTest {
    private static final String VERSION = System.getProperty("pintail.version");
    private static final Duration PATIENCE = Duration.ofMinutes(20);

    /** Lets Maven copy libraries from the user's repository, without writing to it or taking Pintail from it. */
    private static final String SETTINGS = """
            <settings><profiles><profile>
              <id>downloaded</id>
              <activation><activeByDefault>true</activeByDefault></activation>
              <repositories><repository>%1$s</repository></repositories>
              <pluginRepositories><pluginRepository>%1$s</pluginRepository></pluginRepositories>
            </profile></profiles></settings>
            """.formatted(
                    """
            <id>downloaded</id><url>%s</url>
            <releases><checksumPolicy>ignore</checksumPolicy></releases><snapshots><enabled>false</enabled></snapshots>
            """.formatted(Path.of(System.getProperty("localRepository")).toUri()));

    @TempDir
    private Path folder;

    @Test
    void theArchiveUnpacksAndRunsTheDemo() {
        run(
                pintail(),
                "tar",
                "-xzf",
                Project.ROOT
                        .resolve("cli/target/pintail-" + VERSION + ".tar.gz")
                        .toString());

        String report = run(pintail(), pintail().launcher().getFirst(), "demo", "--scale", "0.001");

        assertThat(report.lines().filter(line -> line.matches("(?i)\\s*q\\d+ .*")))
                .hasSize(22);
    }

    @Test
    void aNewMavenProjectCountsWordsOnJava17() throws IOException {
        run(
                pintail(),
                "git",
                "clone",
                "--quiet",
                "--depth=1",
                Project.ROOT.toUri().toString(),
                "clone");
        maven(
                pintail().in(folder.resolve("clone")),
                "-Dmaven.test.skip=true",
                "--projects=packaging/embedded",
                "--also-make",
                "install");
        run(pintail(), "rm", "-rf", "clone");
        run(pintail(), "cp", "-R", Project.RESOURCES.resolve("programs/project").toString(), "project");

        Pintail onJava17 = pintail().in(folder.resolve("project")).with("JAVA_HOME", java17());
        String log = maven(onJava17, "-Dpintail.version=" + VERSION, "test");

        assertThat(log).contains("Tests run: 2, Failures: 0, Errors: 0, Skipped: 0");
    }

    private Pintail pintail() {
        return Pintail.of(folder.resolve("pintail-" + VERSION), folder).with("PINTAIL_MEMORY", "2g");
    }

    private String maven(Pintail surroundings, String... arguments) throws IOException {
        Stream<String> maven = Stream.of(
                "mvn",
                "--batch-mode",
                "--no-transfer-progress",
                "--global-settings=" + Files.writeString(folder.resolve("settings.xml"), SETTINGS),
                "-Dmaven.repo.local=" + folder.resolve("repository"));
        return run(surroundings, Stream.concat(maven, Stream.of(arguments)).toArray(String[]::new));
    }

    /** Runs another command, in the folder and environment that Pintail would have, and returns its output. */
    private static String run(Pintail surroundings, String... command) {
        try (Invocation invocation =
                new Pintail(List.of(command), surroundings.folder(), surroundings.environment()).start()) {
            Exit exit = invocation.await(PATIENCE);
            assertThat(exit.code()).as("the code of %s", exit).isZero();
            return exit.out();
        }
    }

    private static String java17() throws IOException {
        String named = System.getenv("JAVA17_HOME");
        if (named != null) {
            return named;
        }
        try (Stream<Path> homes = Files.list(Path.of("/usr/lib/jvm"))) {
            return homes.filter(home -> Files.isExecutable(home.resolve("bin/javac")))
                    .map(Path::toString)
                    .filter(home -> home.contains("-17-"))
                    .findFirst()
                    .orElseThrow(() -> new IllegalStateException("Set JAVA17_HOME to the home of a JDK 17"));
        }
    }
}
