package dev.pintail.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.support.Project;
import dev.pintail.e2e.support.Requirements;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.sdk.Session;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestClassOrder;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Installs Pintail once, on the cluster that {@link Site} describes, and takes it through its life. */
@Tag("cluster")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestClassOrder(ClassOrderer.OrderAnnotation.class)
@Timeout(value = 6, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ClusterTest {
    private static final List<Class<? extends HasMetadata>> KINDS = List.of(
            Pod.class,
            Deployment.class,
            ReplicaSet.class,
            Service.class,
            Secret.class,
            ConfigMap.class,
            ServiceAccount.class,
            Role.class,
            RoleBinding.class,
            NetworkPolicy.class,
            PodDisruptionBudget.class);

    private Installation installed;

    @BeforeAll
    void install(@TempDir Path folder) throws IOException {
        Site site = Site.from(Requirements::variable);
        Requirements.program("tofu");
        installed = Installation.apply(
                site,
                Project.ROOT,
                folder,
                new ExecutorSize(4, DataSize.parse("8g")),
                Map.of("PINTAIL_EXECUTOR_IDLE_TIMEOUT", "1s", "PINTAIL_EXECUTOR_DISK_PER_CORE", "2g"),
                TenantCases.TENANTS);
    }

    @AfterAll
    void tidyUp() throws IOException {
        if (installed != null) {
            installed.close();
        }
    }

    @Nested
    @Order(1)
    class Jobs extends JobCases {
        Jobs() {
            super(installed);
        }
    }

    @Nested
    @Order(2)
    class Sizing extends SizingCases {
        Sizing() {
            super(installed);
        }
    }

    @Nested
    @Order(3)
    class Tenants extends TenantCases {
        Tenants() {
            super(installed);
        }
    }

    @Nested
    @Order(4)
    class Failover extends FailoverCases {
        Failover() {
            super(installed);
        }
    }

    /** Comes late, since a limit that it sets would also keep a replica from starting. */
    @Nested
    @Order(5)
    class Obstacles extends ObstacleCases {
        Obstacles() {
            super(installed);
        }
    }

    @Nested
    @Order(6)
    class Removal {
        @Test
        void destroyingLeavesOnlyWhatEveryNamespaceHas() {
            try (PodWatch pods = installed.watchPods();
                    Session session = installed.server().connect(Session.builder())) {
                session.submit(session.range(10).write().to(installed.bucket().url("unwritten")));
                Cases.await("a pod").until(() -> !pods.present().isEmpty());
            }

            installed.destroy();

            Cases.await("an empty namespace")
                    .pollInterval(Duration.ofSeconds(1))
                    .untilAsserted(() -> assertThat(contents())
                            .containsExactlyInAnyOrder("ConfigMap kube-root-ca.crt", "ServiceAccount default"));
        }

        private List<String> contents() {
            return KINDS.stream()
                    .flatMap(
                            kind -> installed
                                    .client()
                                    .resources(kind)
                                    .withoutLabels(Installation.OPERATORS_OWN)
                                    .list()
                                    .getItems()
                                    .stream())
                    .map(item -> item.getKind() + " " + item.getMetadata().getName())
                    .toList();
        }
    }
}
