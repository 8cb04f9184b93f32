package dev.pintail.controlplane.cluster;

import dev.pintail.controlplane.cluster.pool.ExecutorCommand;
import dev.pintail.controlplane.cluster.pool.ExecutorPool;
import dev.pintail.controlplane.cluster.pool.LocalPool;
import dev.pintail.controlplane.cluster.pool.ProgramCommand;
import dev.pintail.controlplane.home.Home;
import dev.pintail.controlplane.home.Owners;
import dev.pintail.scheduler.Capacity;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.Startup;
import io.quarkus.vertx.http.HttpServer;
import io.quarkus.vertx.http.HttpServerStart;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.ObservesAsync;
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
            Home home,
            Owners owners,
            @ConfigProperty(name = "quarkus.http.host") InetAddress host)
            throws IOException {
        ExecutorCommand executors = new ExecutorCommand(
                settings.executorHome(),
                home.artifacts(),
                () -> url("ws", host, server.getPort(), ExecutorSocket.PATH),
                secret.text(),
                System.getenv());
        // The owner's token ends with this service, so a program that prints it gives away nothing that lasts.
        ProgramCommand programs = new ProgramCommand(
                settings.sdkHome(),
                home.artifacts(),
                () -> url("http", host, server.getPort(), ""),
                owners.token().secret(),
                System.getenv());
        return new LocalPool(executors, programs, settings.scratch());
    }

    @Produces
    @Singleton
    Programs programs(ExecutorPool pool, ClusterSettings settings) {
        return new Programs(pool, settings.programs());
    }

    @Produces
    @Singleton
    @Startup
    SchedulerLoop cluster(ExecutorPool pool, ClusterSettings settings) {
        return SchedulerLoop.start(pool, Capacity.of(settings.capacity()), settings.timeouts());
    }

    void warmUp(@ObservesAsync HttpServerStart event, SchedulerLoop loop) {
        loop.warmUp();
    }

    /** Comes early, so that the observers that wait for jobs to end find their attempts already stopped. */
    void shutDown(@Observes @Priority(Interceptor.Priority.APPLICATION) ShutdownEvent event, SchedulerLoop loop) {
        loop.shutDown();
    }

    private static URI url(String scheme, InetAddress host, int port, String path) {
        InetAddress reachable = host.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : host;
        try {
            return new URI(scheme, null, reachable.getHostAddress(), port, path, null, null);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
