package dev.pintail.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.sdk.Session;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.LimitRangeBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.ResourceQuotaBuilder;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A pod that cannot start says why on its job. {@link KustomizeTest} has the job that waits too long. */
abstract class ObstacleCases extends Cases {

    private final List<HasMetadata> obstacles = new ArrayList<>();

    ObstacleCases(Installation installation) {
        super(installation);
    }

    @AfterEach
    void removeObstacles() {
        obstacles.forEach(obstacle -> installation.client().resource(obstacle).delete());
    }

    @Test
    void anExhaustedQuotaShowsItsReason() {
        ResourceQuota quota = create(new ResourceQuotaBuilder()
                .withNewMetadata()
                .withName("only-the-control-plane")
                .endMetadata()
                .withNewSpec()
                .addToHard("pods", new Quantity("2"))
                .endSpec()
                .build());
        await("the quota's first count")
                .until(() -> installation
                        .client()
                        .resource(quota)
                        .get()
                        .getStatus()
                        .getUsed()
                        .containsKey("pods"));

        assertShows(submit(), "exceeded quota: only-the-control-plane");
    }

    @Test
    void anUnschedulablePodShowsItsReason() {
        create(new LimitRangeBuilder()
                .withNewMetadata()
                .withName("what-no-node-has")
                .endMetadata()
                .withNewSpec()
                .addNewLimit()
                .withType("Container")
                .addToDefault("example.com/absent", new Quantity("1"))
                .endLimit()
                .endSpec()
                .build());

        assertShows(submit(), "Unschedulable: .*Insufficient example.com/absent");
    }

    private String submit() {
        try (Session session = server.connect(Session.builder())) {
            return session.submit(
                            session.range(10).write().to(installation.bucket().url("unwritten")))
                    .id();
        }
    }

    private void assertShows(String id, String reason) {
        await("the reason")
                .untilAsserted(() -> assertThat(service.status(id).waiting()).containsPattern(reason));
    }

    private <T extends HasMetadata> T create(T obstacle) {
        obstacles.add(obstacle);
        return installation.client().resource(obstacle).create();
    }
}
