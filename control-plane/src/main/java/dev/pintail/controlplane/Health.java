package dev.pintail.controlplane;

import dev.pintail.controlplane.cluster.Cluster;
import dev.pintail.controlplane.replica.Leadership;
import dev.pintail.controlplane.store.Database;
import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.util.Optional;
import java.util.function.Supplier;

/** The routes for probes. They need no token, so they say little and ask nothing of the database. */
@Singleton
final class Health {
    private volatile boolean stopping;

    void serve(@Observes Router server, Database database, Leadership leadership, Cluster cluster) {
        // An outage of the database does not count against it, since a restart would only lose the running jobs.
        probe(
                server,
                "/health/live",
                () -> cluster.hasFailed() ? Optional.of("the scheduler has failed") : Optional.empty());
        probe(server, "/health/ready", () -> obstacle(database));
        probe(server, "/health/leader", () -> leadership.leads() ? Optional.empty() : Optional.of("not the leader"));
    }

    /** Comes early, since other observers wait for jobs to end. */
    void stop(@Observes @Priority(Interceptor.Priority.APPLICATION) ShutdownDelayInitiatedEvent event) {
        stopping = true;
    }

    private Optional<String> obstacle(Database database) {
        if (stopping) {
            return Optional.of("shutting down");
        }
        return database.isAway() ? Optional.of("no connection to the job database") : Optional.empty();
    }

    private static void probe(Router server, String path, Supplier<Optional<String>> obstacle) {
        server.route(path)
                .method(HttpMethod.GET)
                .method(HttpMethod.HEAD)
                .handler(context -> answer(context, obstacle.get()));
    }

    private static void answer(RoutingContext context, Optional<String> obstacle) {
        context.response()
                .setStatusCode(obstacle.isPresent() ? 503 : 200)
                .putHeader(HttpHeaders.CONTENT_TYPE, "text/plain; charset=utf-8")
                .putHeader(HttpHeaders.CACHE_CONTROL, "no-store")
                .end(obstacle.orElse("ok") + "\n");
    }
}
