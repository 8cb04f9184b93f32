package dev.pintail.e2e.image;

import com.github.dockerjava.api.model.Capability;
import com.github.dockerjava.api.model.Volume;
import dev.pintail.e2e.support.Project;
import dev.pintail.e2e.support.Requirements;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.sdk.client.ServiceClient;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import org.awaitility.Awaitility;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.BindMode;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/**
 * The control plane's image and one executor's, run as pods are: with a read-only root, no capabilities and a memory
 * limit. They share a network and {@code /tmp}. Neither starts unless its AOT cache can be used.
 */
final class Containers implements AutoCloseable {
    static final DataSize MEMORY = DataSize.ofMebibytes(1024);

    private static final int PORT = 7420;
    private static final String REQUIRE_CACHE = "-XX:AOTMode=on";

    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final String token = UUID.randomUUID().toString();
    private final GenericContainer<?> controlPlane;
    private final GenericContainer<?> executor;

    Containers() {
        Requirements.variable("PINTAIL_TEST_REGISTRY");
        Requirements.require(DockerClientFactory.instance().isDockerAvailable(), "Docker is not running");
        this.controlPlane = container("pintail-control-plane");
        this.executor = container("pintail-executor");
    }

    void start() {
        startControlPlane();
        startExecutor();
    }

    GenericContainer<?> controlPlane() {
        return controlPlane;
    }

    GenericContainer<?> executor() {
        return executor;
    }

    URI url() {
        return URI.create("http://" + controlPlane.getHost() + ":" + controlPlane.getMappedPort(PORT));
    }

    String token() {
        return token;
    }

    ServiceClient client() {
        return new ServiceClient(url(), token);
    }

    @Override
    public void close() {
        executor.stop();
        controlPlane.stop();
    }

    private void startControlPlane() {

        controlPlane
                .withCreateContainerCmdModifier(create -> create.withVolumes(new Volume("/tmp")))
                .withFileSystemBind(
                        Project.ROOT.resolve("e2e-tests/target/test-classes").toString(), "/tests", BindMode.READ_ONLY)
                .withEnv(Map.of(
                        "JDK_JAVA_OPTIONS",
                        REQUIRE_CACHE,
                        "PINTAIL_TOKEN",
                        token,
                        "PINTAIL_EXECUTOR_HOME",
                        "/tests/stand-in",
                        "PINTAIL_ALLOW",
                        "/tmp",
                        "PINTAIL_CORES",
                        "1",
                        "PINTAIL_MEMORY",
                        Long.toString(MEMORY.bytes()),
                        "PINTAIL_WARM_EXECUTORS",
                        "1",
                        "PINTAIL_EXECUTOR_START_TIMEOUT",
                        PATIENCE.toSeconds() + "s"))
                .withExposedPorts(PORT)
                .waitingFor(Wait.forHttp("/health/ready").withStartupTimeout(PATIENCE))
                .start();
    }

    private void startExecutor() {
        Properties launch =
                Awaitility.await().atMost(PATIENCE).ignoreExceptions().until(this::launch, _ -> true);
        launch.stringPropertyNames().forEach(name -> executor.addEnv(name, launch.getProperty(name)));
        executor.withEnv("JDK_JAVA_OPTIONS", launch.getProperty("JDK_JAVA_OPTIONS") + " " + REQUIRE_CACHE)
                .withNetworkMode("container:" + controlPlane.getContainerId())
                .withVolumesFrom(controlPlane, BindMode.READ_WRITE)
                .start();
        Awaitility.await().atMost(PATIENCE).pollInterval(Duration.ofMillis(500)).until(this::isExecutorReady);
    }

    private boolean isExecutorReady() {
        if (!executor.isRunning()) {
            throw new AssertionError("The executor has exited: " + executor.getLogs());
        }
        return client().cluster().executors().stream().anyMatch(status -> status.ready() != null);
    }

    private Properties launch() {
        return controlPlane.copyFileFromContainer(StandIn.LAUNCH, file -> {
            Properties variables = new Properties();
            variables.load(file);
            return variables;
        });
    }

    private static GenericContainer<?> container(String name) {
        String image = Requirements.variable("PINTAIL_TEST_REGISTRY") + "/" + name + ":"
                + Requirements.variable("PINTAIL_TEST_IMAGE_TAG");
        return new GenericContainer<>(image)
                .withImagePullPolicy(_ -> false)
                .withEnv("AWS_EC2_METADATA_DISABLED", "true")
                .withCreateContainerCmdModifier(create -> create.getHostConfig()
                        .withReadonlyRootfs(true)
                        .withCapDrop(Capability.ALL)
                        .withMemory(MEMORY.bytes())
                        .withMemorySwap(MEMORY.bytes()));
    }
}
