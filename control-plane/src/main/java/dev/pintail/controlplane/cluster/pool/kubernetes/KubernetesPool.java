package dev.pintail.controlplane.cluster.pool.kubernetes;

import dev.pintail.controlplane.cluster.pool.Access;
import dev.pintail.controlplane.cluster.pool.ExecutorCredentials;
import dev.pintail.controlplane.cluster.pool.ExecutorLaunch;
import dev.pintail.controlplane.cluster.pool.ExecutorPool;
import dev.pintail.controlplane.cluster.pool.ProgramLaunch;
import dev.pintail.controlplane.cluster.pool.ProgramWatcher;
import dev.pintail.controlplane.cluster.pool.RunningProgram;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.controlplane.tenant.Tenants;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.scheduler.Timeouts;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.informers.cache.Store;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/** Runs executors and programs as pods beside the control plane's own. No request is made on a caller's thread. */
public final class KubernetesPool implements ExecutorPool {
    private static final Duration REMOVAL_LIMIT = Duration.ofSeconds(10);

    private static final ExecutorSize SMALLEST = new ExecutorSize(1, MemoryLayout.SMALLEST_EXECUTOR);

    private final ApiServer api;
    private final Ownership ownership;
    private final Manifests manifests;
    private final Pods pods;
    private final ExecutorCredentials credentials;
    private final Duration startTimeout;
    private final Store<Pod> known;

    private KubernetesPool(ApiServer api, PodSettings settings, Access access, Tenants tenants, Timeouts timeouts) {
        Template template = settings.template()
                .map(file -> Template.read(file, api.serialization()))
                .orElseGet(Template::empty);
        this.api = api;
        this.credentials = access.credentials();
        this.ownership = new Ownership(settings.owner());
        this.manifests = new Manifests(settings, template, ownership, access, timeouts.drain());
        this.pods = new Pods(api, REMOVAL_LIMIT, ownership::mayRemove);
        this.startTimeout = timeouts.start();
        // Besides finding a wrong template now, this spares the first job the loading of the client's classes.
        ExecutorLaunch rehearsal = new ExecutorLaunch("rehearsal", tenants.byDefault(), SMALLEST);
        api.rehearse(manifests.executor(rehearsal));
        credentials.revoke(rehearsal.id());
        this.known = api.join(manifests.secret(tenants.all()), ownership.selector(), pods);
    }

    /**
     * Joins the cluster, and deletes the pods that an earlier process in the control plane's pod left.
     *
     * @throws PintailException if the template is wrong, or the API server does not let the service in
     */
    public static ExecutorPool open(PodSettings settings, Access access, Tenants tenants, Timeouts timeouts) {
        return new KubernetesPool(new ApiServer(settings.owner().namespace()), settings, access, tenants, timeouts);
    }

    @Override
    public void lead(long term) {
        ownership.lead(term);
        known.list().forEach(pods::onAdd);
    }

    @Override
    public CompletionStage<Failure> start(String executor, Tenant tenant, ExecutorSize size, Consumer<String> delayed) {
        ExecutorLaunch launch = new ExecutorLaunch(executor, tenant, size);
        Pods.Run run = pods.launch(manifests.executor(launch), Map.of(), pod -> {
            if (pod.start(delayed)) {
                pod.awaitExit();
            }
        });
        return run.ending().thenApply(launch::explain).whenComplete((_, _) -> credentials.revoke(executor));
    }

    @Override
    public void stop(String executor) {
        pods.stop(ownership.name(executor));
    }

    @Override
    public RunningProgram start(ProgramLaunch launch, ProgramWatcher watcher) {
        return new ProgramPod(
                launch,
                pods.launch(
                        manifests.program(launch),
                        Manifests.secrets(launch),
                        pod -> ProgramPod.live(pod, api, startTimeout, watcher)));
    }

    @Override
    public void close() {
        pods.stopAll();
        api.close();
    }
}
