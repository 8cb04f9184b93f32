package dev.pintail.controlplane.cluster.pool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class LocalPoolTest {
    private static final ExecutorSize SIZE = new ExecutorSize(3, DataSize.parse("1000m"));

    private static final List<String> SERVICES_OWN = List.of(
            "PINTAIL_TOKEN",
            "PINTAIL_METRICS_TOKEN",
            "PINTAIL_DATABASE_URL",
            "PINTAIL_SECRETS_KEY",
            "PGPASSWORD",
            "OTEL_EXPORTER_OTLP_HEADERS");

    private Path home;
    private Path scratch;
    private LocalPool pool;

    @BeforeEach
    void openPool(@TempDir Path folder) throws IOException {
        home = Files.createDirectory(folder.resolve("executor home"));
        scratch = folder.resolve("scratch");
        Files.writeString(
                home.resolve("jvm.options"), "-Doption=read -XX:+ExitOnOutOfMemoryError -XX:TieredStopAtLevel=1");
        writePuppetJar();
        pool = newPool();
    }

    @AfterEach
    void closePool() {
        pool.close();
    }

    @Test
    void passesOnAwsVariablesButNotTheServicesSecrets() {
        assertThat(run("describe").message())
                .contains(
                        "AWS_REGION=eu-west-1",
                        "MALLOC_ARENA_MAX=2",
                        "PINTAIL_EXECUTOR_TICKET=describe.",
                        "PINTAIL_EXECUTOR_HAND_OVER=true",
                        "PINTAIL_EXECUTOR_MEMORY=1048576000",
                        "PINTAIL_CONTROL_URL=ws://unused/internal/executors",
                        "PINTAIL_EXECUTOR_ARTIFACTS=/tenants/default/artifacts",
                        "PINTAIL_EXECUTOR_SPOOL=/tenants/default/spool",
                        "cores=3",
                        "option=read")
                .doesNotContain(SERVICES_OWN);
    }

    @Test
    void explainsACrashWithoutItsStackTraceAndRemovesItsFiles() throws IOException {
        Failure reason = run("crash");

        assertThat(reason.code()).isEqualTo(ErrorCode.EXECUTOR_LOST);
        assertThat(reason.message()).contains("status 1", "no kernel").doesNotContain("PuppetExecutor.main");
        try (Stream<Path> left = Files.walk(scratch)) {
            assertThat(left).noneMatch(path -> path.endsWith("crash"));
        }
    }

    @Test
    void tellsAnExhaustedHeapFromAnExitWithTheSameStatus() {
        assertThat(run("hoard").code()).isEqualTo(ErrorCode.OUT_OF_MEMORY);
        assertThat(run("three").code()).isEqualTo(ErrorCode.EXECUTOR_LOST);
    }

    @Test
    void takesAnInterruptForACancel() {
        assertThat(run("interrupt").code()).isEqualTo(ErrorCode.CANCELLED);
    }

    @Test
    void namesAMissingJar() throws IOException {
        Files.delete(home.resolve("pintail-executor.jar"));

        assertThat(run("any").message()).contains("pintail-executor.jar");
    }

    @Test
    void closingEndsExecutorsAndLeavesNothing() throws IOException {
        CompletionStage<Failure> exit = pool.start("wait", Tenant.DEFAULT, SIZE, _ -> {});
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(scratch)))
                .isEqualTo("rwx------");
        pool.close();

        assertThat(scratch).isEmptyDirectory();
        assertThat(exit.toCompletableFuture().join().message()).contains("was stopped");
    }

    @Test
    void sweepsUpAfterDeadServicesOnly() throws IOException {
        List<Path> before = list(scratch);
        Path notOurs = Files.createDirectory(scratch.resolve("notes"));
        Path dead = Files.createDirectories(scratch.resolve("dead/executor-1"));
        Files.createSymbolicLink(dead.resolve("link"), home);
        Files.createFile(scratch.resolve("dead.lock"));

        newPool().close();

        Files.delete(notOurs);
        assertThat(list(scratch)).containsExactlyInAnyOrderElementsOf(before);
        assertThat(home.resolve("jvm.options")).exists();
    }

    @Test
    void leavesADeadServicesFolderToAnExecutorThatStillRuns() throws Exception {
        Path orphan = Files.createDirectories(scratch.resolve("dead/executor-1"));
        Files.createFile(scratch.resolve("dead.lock"));
        Process process = new ProcessBuilder("cat").start();
        Scratch.keepFor(process, orphan);

        newPool().close();
        assertThat(orphan).exists();

        process.destroyForcibly().waitFor();
        while (Files.exists(scratch.resolve("dead.lock"))) {
            Thread.sleep(20);
        }
        assertThat(orphan).doesNotExist();
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        }
    }

    private Failure run(String executor) {
        return pool.start(executor, Tenant.DEFAULT, SIZE, _ -> {})
                .toCompletableFuture()
                .join();
    }

    private LocalPool newPool() throws IOException {
        Map<String, String> environment = new HashMap<>(Map.of("AWS_REGION", "eu-west-1"));
        SERVICES_OWN.forEach(name -> environment.put(name, "secret"));
        Access access = TestAccess.to(Location.of("/"));
        return new LocalPool(
                new ExecutorCommand(home, access, environment),
                new ProgramCommand(Optional.empty(), access, environment),
                scratch);
    }

    private void writePuppetJar() throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, PuppetExecutor.class.getName());
        String entry = PuppetExecutor.class.getName().replace('.', '/') + ".class";
        try (JarOutputStream jar =
                        new JarOutputStream(Files.newOutputStream(home.resolve("pintail-executor.jar")), manifest);
                InputStream code = PuppetExecutor.class.getResourceAsStream("/" + entry)) {
            jar.putNextEntry(new JarEntry(entry));
            code.transferTo(jar);
        }
    }
}
