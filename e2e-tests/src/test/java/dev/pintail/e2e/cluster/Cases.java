package dev.pintail.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.product.Exit;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.sdk.client.ServiceClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Tests on the shared installation. Each begins with no pods, and passes only if they return to zero by themselves. */
abstract class Cases {
    private static String jar;

    final Installation installation;

    PodWatch pods;
    Replicas replicas;
    Server server;
    ServiceClient service;
    Pintail pintail;

    Cases(Installation installation) {
        this.installation = installation;
    }

    @BeforeAll
    static void packTheProgram(@TempDir Path folder) {
        jar = folder.resolve("program.jar").toString();
        String main = UserProgram.class.getName();
        String[] arguments = {
            "-c", "-f", jar, "-e", main, "-C", "target/test-classes", main.replace('.', '/') + ".class"
        };
        assertThat(ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    @BeforeEach
    void watchPods() {
        pods = installation.watchPods();
        connect();
    }

    @AfterEach
    void podsReturnToZero() {
        try (PodWatch watch = pods) {
            service.list(30, null).jobs().stream()
                    .filter(job -> !job.state().ended())
                    .forEach(job -> service.cancel(job.id()));
            watch.awaitNone();
        }
    }

    /** Talks to the follower, so that every request is relayed. */
    final void connect() {
        replicas = installation.replicas();
        server = installation.server(replicas.follower());
        service = server.jobs().client();
        pintail = server.command(server.pintail().folder());
    }

    /** Runs the {@link UserProgram} on this machine. */
    final Exit run(String... arguments) {
        return pintail.run(command(List.of(), arguments));
    }

    /** Has the program submit a job for two executors, and returns its id. */
    final String submitToTwo(String... arguments) {
        return pintail.with("PINTAIL_EXECUTORS", "2")
                .run(command(List.of(), arguments))
                .output()
                .strip();
    }

    /** Runs the program in the service, and returns its id. */
    final String detach(String... arguments) {
        return pintail.run(command(List.of("--detach"), arguments)).output().strip();
    }

    final JobStatus newestJob() {
        return service.status(service.list(1, null).jobs().getFirst().id());
    }

    final Stream<String> csvLines(String folder) {
        Bucket bucket = installation.bucket();
        return bucket.files(folder + "/").stream()
                .filter(key -> key.endsWith(".csv"))
                .flatMap(key -> bucket.read(key).lines());
    }

    /** Each match in a job's log. */
    final List<String> printed(String job, String pattern) {
        return Pattern.compile(pattern)
                .matcher(service.log(job))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    /** Checks the output of the program's sums. */
    final void assertSums(String folder) {
        assertThat(csvLines(folder))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, UserProgram.KEYS)
                        .mapToObj(key -> key + ","
                                + IntStream.range(0, UserProgram.NUMBERS)
                                        .filter(number -> number % UserProgram.KEYS == key)
                                        .sum())
                        .toList());
    }

    static String[] command(List<String> options, String... arguments) {
        return Stream.of(List.of("run"), options, List.of(jar), List.of(arguments))
                .flatMap(List::stream)
                .toArray(String[]::new);
    }

    static ConditionFactory await(String what) {
        return Awaitility.await(what).atMost(Duration.ofMinutes(3)).pollInterval(Duration.ofMillis(250));
    }
}
