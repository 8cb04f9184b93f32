package dev.pintail.benchmarks.cluster;

import dev.pintail.e2e.cluster.Installation;
import dev.pintail.e2e.cluster.PodWatch;
import dev.pintail.e2e.product.Server;
import dev.pintail.protocol.cluster.ExecutorStatus;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.client.ServiceClient;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/**
 * One query, submitted when there is no pod.
 *
 * @param firstResult from its submission until the client had its answer
 * @param executorReady from the start of the executor's JVM until the scheduler could give it tasks
 */
public record ColdStart(Duration firstResult, Duration executorReady) {
    /** Leaves no pod. */
    public static ColdStart measure(Installation installation) {
        Server server = installation.server();
        ServiceClient service = server.jobs().client();
        try (PodWatch pods = installation.watchPods();
                Session session = server.connect(Session.builder())) {
            pods.awaitNone();
            Duration firstResult = Mix.time(() -> Kind.QUERY.run(session, 1));
            Instant started = Instant.ofEpochMilli(startOfJvm(session));
            List<ExecutorStatus> executors = service.cluster().executors();
            if (executors.size() != 1 || pods.all().size() != 1) {
                throw new IllegalStateException("Two small jobs in a row did not share one executor: " + executors);
            }
            ExecutorStatus executor = executors.get(0);
            installation.client().pods().withName(pods.of(executor.id()).name()).delete();
            pods.awaitNone();
            return new ColdStart(firstResult, Duration.between(started, Objects.requireNonNull(executor.ready())));
        }
    }

    /** Kubernetes gives a container's start only to the second. */
    private static long startOfJvm(Session session) {
        return session.parallelize(List.of(0), 1)
                .map(unused -> ManagementFactory.getRuntimeMXBean().getStartTime())
                .first();
    }
}
