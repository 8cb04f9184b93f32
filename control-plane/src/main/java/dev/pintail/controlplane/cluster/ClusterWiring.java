package dev.pintail.controlplane.cluster;

import dev.pintail.controlplane.access.ProgramTokens;
import dev.pintail.controlplane.cluster.pool.Access;
import dev.pintail.controlplane.cluster.pool.ExecutorCommand;
import dev.pintail.controlplane.cluster.pool.ExecutorCredentials;
import dev.pintail.controlplane.cluster.pool.ExecutorPool;
import dev.pintail.controlplane.cluster.pool.LocalPool;
import dev.pintail.controlplane.cluster.pool.ProgramCommand;
import dev.pintail.controlplane.cluster.pool.kubernetes.KubernetesPool;
import dev.pintail.controlplane.home.Depot;
import dev.pintail.controlplane.replica.Election;
import dev.pintail.controlplane.replica.Leadership;
import dev.pintail.controlplane.replica.Role;
import dev.pintail.controlplane.setting.Variables;
import dev.pintail.controlplane.tenant.Tenants;
import dev.pintail.controlplane.tls.InternalPort;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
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
import java.nio.file.Path;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Builds the cluster from the service's settings, and stops it with the service. */
@Singleton
final class ClusterWiring {
    /** In a pod, where network policies must be able to name it. */
    private static final int INTERNAL_PORT = 7421;

    @Produces
    @Singleton
    ClusterSettings settings() {
        return ClusterSettings.from(new Variables(System.getenv()), LocalPool.defaultCapacity());
    }

    @Produces
    @Singleton
    ExecutorCredentials executorCredentials(InternalPort port) {
        return port.isEncrypted() ? ExecutorCredentials.encrypted() : ExecutorCredentials.plain();
    }

    @Produces
    @Singleton
    InternalPort internalPort(
            ClusterSettings settings, HttpServer server, @ConfigProperty(name = "quarkus.http.host") InetAddress host) {
        boolean inPod = settings.pods().isPresent();
        boolean encrypts = new Variables(System.getenv())
                .choice("PINTAIL_INTERNAL_TLS", "true", "false")
                .map(Boolean::parseBoolean)
                .orElse(inPod);
        return encrypts
                ? InternalPort.encrypted(server, settings.addressOf(host), inPod ? INTERNAL_PORT : 0)
                : InternalPort.plain(server, settings.addressOf(host));
    }

    @Produces
    @Singleton
    Access access(InternalPort port, ExecutorCredentials credentials, Depot depot, Leadership leadership) {
        return new Access(port::address, credentials, depot, leadership instanceof Election);
    }

    @Produces
    @Singleton
    ExecutorPool pool(ClusterSettings settings, Access access, Tenants tenants, Config config) throws IOException {
        if (settings.pods().isPresent()) {
            return KubernetesPool.open(settings.pods().get(), access, tenants, settings.timeouts());
        }
        if (tenants.areSeveral()) {
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST,
                    Tenants.VARIABLE
                            + " declares tenants other than default, but local processes cannot keep tenants apart. Set PINTAIL_POOL=kubernetes");
        }
        return new LocalPool(
                new ExecutorCommand(config.getValue("pintail.executor-home", Path.class), access, System.getenv()),
                new ProgramCommand(config.getOptionalValue("pintail.sdk-home", Path.class), access, System.getenv()),
                config.getValue("pintail.home", Path.class).resolve("scratch"));
    }

    @Produces
    @Singleton
    Programs programs(ExecutorPool pool, ClusterSettings settings, ProgramTokens tokens) {
        return new Programs(pool, settings.programs(), tokens);
    }

    @Produces
    @Singleton
    @Startup
    SchedulerLoop cluster(ExecutorPool pool, ClusterSettings settings, Tenants tenants) {
        return SchedulerLoop.start(pool, settings.capacity(), settings.timeouts(), tenants);
    }

    void lead(@Observes Role.Leader role, ExecutorPool pool, SchedulerLoop loop) {
        pool.lead(role.term());
        loop.warmUp();
    }

    /** Comes early, so that the observers that wait for jobs to end find their attempts already stopped. */
    void shutDown(@Observes @Priority(Interceptor.Priority.APPLICATION) ShutdownEvent event, SchedulerLoop loop) {
        loop.shutDown();
    }
}
