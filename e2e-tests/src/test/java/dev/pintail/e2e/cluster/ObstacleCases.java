package dev.pintail.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.sdk.Session;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.LimitRangeBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.ResourceQuotaBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * A pod that cannot start says why on its job, which does not wait for ever. The image is missing throughout, and the
 * other obstacles are met before it would be pulled.
 */
abstract class ObstacleCases extends Cases {
    /** The jobs must show their reasons before this fails them. */
    static final Duration START_TIMEOUT = Duration.ofSeconds(15);

    private final List<HasMetadata> obstacles = new ArrayList<>();

    ObstacleCases(Installation installation) {
        super(installation);
    }

    @AfterEach
    void removeObstacles() {
        obstacles.forEach(obstacle -> installation.client().resource(obstacle).delete());
    }

    @Test
    void aBadImageShowsItsReasonOnAJobAndOnAProgram() {
        String program = detach("sleep");

        assertWaitsAndFails(submit(), "ErrImagePull|ImagePullBackOff");
        assertThat(service.await(program).failure().message())
                .containsPattern("did not start within .*(ErrImagePull|ImagePullBackOff)");
    }

    @Test
    void anExhaustedQuotaShowsItsReason() {
        ResourceQuota quota = create(new ResourceQuotaBuilder()
                .withNewMetadata()
                .withName("only-the-control-plane")
                .endMetadata()
                .withNewSpec()
                .addToHard("pods", new Quantity("1"))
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

        assertWaitsAndFails(submit(), "exceeded quota: only-the-control-plane");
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

        assertWaitsAndFails(submit(), "Unschedulable: .*Insufficient example.com/absent");
    }

    private String submit() {
        try (Session session = server.connect(Session.builder())) {
            return session.submit(
                            session.range(10).write().to(installation.bucket().url("unwritten")))
                    .id();
        }
    }

    private void assertWaitsAndFails(String id, String reason) {
        List<String> shown = new ArrayList<>();
        JobStatus job = service.follow(id, status -> shown.add(String.valueOf(status.waiting())));

        assertThat(shown).anySatisfy(waiting -> assertThat(waiting).containsPattern(reason));
        assertThat(job.state()).isEqualTo(JobState.FAILED);
        assertThat(job.failure().message()).containsPattern(reason);
    }

    private <T extends HasMetadata> T create(T obstacle) {
        obstacles.add(obstacle);
        return installation.client().resource(obstacle).create();
    }
}
