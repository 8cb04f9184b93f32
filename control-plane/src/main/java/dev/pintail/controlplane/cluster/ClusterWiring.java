package dev.pintail.controlplane.cluster;

import dev.pintail.controlplane.cluster.pool.ExecutorCommand;
import dev.pintail.controlplane.cluster.pool.ExecutorPool;
import dev.pintail.controlplane.cluster.pool.LocalPool;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.Startup;
import io.quarkus.vertx.http.HttpServer;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Builds the cluster from the service's settings, and stops it with the service. */
@Singleton
final class ClusterWiring {
    @Produces
    @Singleton
    ClusterSettings settings(Config config) {
        return ClusterSettings.from(config, LocalPool.defaultCapacity());
    }

    @Produces
    @Singleton
    ExecutorSecret secret() {
        return new ExecutorSecret();
    }

    @Produces
    @Singleton
    ExecutorPool pool(
            ClusterSettings settings,
            ExecutorSecret secret,
            HttpServer server,
            @ConfigProperty(name = "quarkus.http.host") InetAddress host)
            throws IOException {
        ExecutorCommand command = new ExecutorCommand(
                settings.executorHome(), () -> controlUrl(host, server.getPort()), secret.text(), System.getenv());
        return new LocalPool(settings.capacity(), command, settings.scratch());
    }

    @Produces
    @Singleton
    @Startup
    SchedulerLoop cluster(ExecutorPool pool, ClusterSettings settings) {
        return SchedulerLoop.start(pool, settings.timeouts());
    }

    /** Comes early, so that the observers that wait for jobs to end find their attempts already stopped. */
    void shutDown(@Observes @Priority(Interceptor.Priority.APPLICATION) ShutdownEvent event, SchedulerLoop loop) {
        loop.shutDown();
    }

    private static URI controlUrl(InetAddress host, int port) {
        InetAddress reachable = host.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : host;
        try {
            return new URI("ws", null, reachable.getHostAddress(), port, ExecutorSocket.PATH, null, null);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
