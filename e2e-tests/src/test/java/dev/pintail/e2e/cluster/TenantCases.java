package dev.pintail.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.access.KeyRequest;
import dev.pintail.protocol.access.Role;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.task.ExecutorEnvironment;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.client.ServiceClient;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.SecretKeySelector;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Tenants share the cluster, and nothing in it. */
abstract class TenantCases extends Cases {
    static final List<String> TENANTS = List.of("research", "sales", "support");

    private static final int USERS_PORT = 7420;
    private static final int INTERNAL_PORT = 7421;

    TenantCases(Installation installation) {
        super(installation);
    }

    /** Each has a program and a task that run until they are cancelled, so all that is checked holds at one time. */
    @Test
    void threeTenantsRunSideBySide() throws IOException {
        List<User> users = TENANTS.stream().map(this::startWork).toList();
        users.forEach(user ->
                await("a task of " + user.tenant()).until(() -> user.taskLog().contains("Sleeping")));

        users.forEach(this::assertHasPodsOfItsOwn);
        assertTrafficIsEncrypted();
        // After those, since a job that is refused may still have had a pod started for it.
        for (User user : users) {
            users.stream().filter(other -> !other.equals(user)).forEach(other -> assertIsRefused(user, other));
        }

        users.forEach(user -> user.client().cancel(user.program()));
        users.parallelStream().forEach(user -> {
            assertThat(user.client().await(user.program()).state()).isEqualTo(JobState.CANCELLED);
            try (Session session = Session.connect(server.url(), user.key())) {
                session.range(10).write().parquet(folder(user) + "/numbers");
                session.read().parquet(folder(user) + "/numbers").write().saveAsTable("numbers");
            }
        });
        assertGrantOpensATable(users.get(0), users.get(1));
    }

    private void assertGrantOpensATable(User owner, User other) {
        String count = "SELECT count(*) FROM " + owner.tenant() + ".default.numbers";
        try (Session owners = Session.connect(server.url(), owner.key());
                Session others = Session.connect(server.url(), other.key())) {
            assertRefused(ErrorCode.UNKNOWN_TABLE, () -> others.sql(count).collect());

            owners.sql("GRANT SELECT ON TABLE numbers TO " + other.tenant());
            assertThat(others.sql(count).collect().getFirst().getLong(0)).isEqualTo(10);

            owners.sql("REVOKE ALL ON numbers FROM " + other.tenant());
            assertRefused(ErrorCode.UNKNOWN_TABLE, () -> others.sql(count).collect());
        }
    }

    private User startWork(String tenant) {
        String key = service.tenants()
                .createKey(new KeyRequest("test", tenant, Role.USER, null))
                .secret();
        String program = pintail.with("PINTAIL_TOKEN", key)
                .run(command(List.of("--detach"), "identity"))
                .output()
                .strip();
        return new User(tenant, key, new ServiceClient(server.url(), key), program);
    }

    private void assertHasPodsOfItsOwn(User user) {
        assertThat(List.of(user.client().log(user.program()), user.taskLog()))
                .allSatisfy(log -> assertThat(log).contains("Storage keys of " + user.tenant()));
        assertThat(podsOf(user.tenant())).hasSize(2).allSatisfy(pod -> {
            assertThat(pod.getSpec().getServiceAccountName()).isEqualTo("pintail-tenant-" + user.tenant());
            assertThat(TENANTS).filteredOn(pod.getSpec().toString()::contains).containsExactly(user.tenant());
        });
        assertThat(installation.bucket().files("depot/tenants/" + user.tenant() + "/artifacts/"))
                .isNotEmpty();
    }

    private void assertIsRefused(User user, User other) {
        assertRefused(ErrorCode.NOT_FOUND, () -> user.client().status(other.program()));
        assertRefused(ErrorCode.NOT_FOUND, () -> user.client().cancel(other.program()));
        assertThat(user.client().list(100, null).jobs())
                .extracting(JobStatus::tenant)
                .containsOnly(user.tenant());
        try (Session session = Session.connect(server.url(), user.key())) {
            for (String path : List.of(folder(other), installation.bucket().url("depot/tenants/" + other.tenant()))) {
                assertRefused(
                        ErrorCode.ACCESS_DENIED, () -> session.read().text(path).count());
                assertRefused(
                        ErrorCode.ACCESS_DENIED, () -> session.range(1).write().parquet(path + "/planted"));
            }
        }
    }

    private void assertTrafficIsEncrypted() throws IOException {
        List<Pod> sales = podsOf("sales");
        assertThat(Stream.concat(sales.stream(), Stream.of(replicas.follower())))
                .allSatisfy(pod -> assertThat(sockets(pod).remotePorts())
                        .as(pod.getMetadata().getName())
                        .contains(INTERNAL_PORT)
                        .doesNotContain(USERS_PORT));

        Pod executor = executorOf("sales");
        Sockets leader = sockets(replicas.leader());
        assertThat(leader.handshake(INTERNAL_PORT, variable(executor, ExecutorEnvironment.CONTROL_CERTIFICATE)))
                .isEqualTo("TLSv1.3");

        Sockets flight = sockets(executor);
        assertThat(flight.listeningPorts()).hasSize(1);
        int port = flight.listeningPorts().getFirst();
        assertThat(flight.handshake(port, variable(executor, ExecutorEnvironment.CERTIFICATE)))
                .isEqualTo("TLSv1.3");
        String anotherTenants = variable(executorOf("research"), ExecutorEnvironment.CERTIFICATE);
        assertThatThrownBy(() -> flight.handshake(port, anotherTenants)).isInstanceOf(SSLHandshakeException.class);
    }

    private Sockets sockets(Pod pod) {
        return Sockets.of(installation.client(), pod);
    }

    private String variable(Pod pod, String name) {
        EnvVar variable = pod.getSpec().getContainers().getFirst().getEnv().stream()
                .filter(candidate -> candidate.getName().equals(name))
                .findFirst()
                .orElseThrow();
        if (variable.getValueFrom() == null) {
            return variable.getValue();
        }
        SecretKeySelector entry = variable.getValueFrom().getSecretKeyRef();
        return installation.secret(entry.getName(), entry.getKey());
    }

    private List<Pod> podsOf(String tenant) {
        return installation
                .client()
                .pods()
                .withLabel("pintail.dev/tenant", tenant)
                .list()
                .getItems();
    }

    private Pod executorOf(String tenant) {
        return podsOf(tenant).stream()
                .filter(pod -> pod.getMetadata().getLabels().containsValue("executor"))
                .findFirst()
                .orElseThrow();
    }

    private String folder(User user) {
        return installation.bucket().url(user.tenant());
    }

    private static void assertRefused(ErrorCode code, ThrowingCallable request) {
        assertThatThrownBy(request)
                .isInstanceOfSatisfying(
                        PintailException.class,
                        e -> assertThat(e.failure().code()).isEqualTo(code));
    }

    private record User(String tenant, String key, ServiceClient client, String program) {
        String taskLog() {
            assertThat(client.status(program).failure()).isNull();
            return client.listChildren(program, 1, null).jobs().stream()
                    .map(job -> client.log(job.id()))
                    .collect(Collectors.joining());
        }
    }
}
