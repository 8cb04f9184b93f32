package dev.pintail.controlplane.rest;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.pintail.controlplane.job.Jobs;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.Analysis;
import dev.pintail.protocol.job.JobRequest;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * What each route under {@code /v1/analyses} does. An analysis that must start an executor can take longer than a proxy
 * lets a response be silent, so a client may limit its wait and come back for the answer.
 */
final class AnalysisRoutes {
    private static final int LONGEST_WAIT_SECONDS = 3600;

    private final Jobs jobs;
    private final Cache<Slow, Future<Analysis>> slow = CacheBuilder.newBuilder()
            .expireAfterAccess(Duration.ofMinutes(2))
            .maximumSize(1024)
            .build();

    private record Slow(Tenant tenant, String id) {}

    AnalysisRoutes(Jobs jobs) {
        this.jobs = jobs;
    }

    void start(Exchange exchange) throws InterruptedException {
        JobRequest request = RequestReader.read(exchange.jsonBody());
        Duration wait = waitOf(exchange);
        FutureTask<Analysis> analysis = new FutureTask<>(() -> jobs.analyse(request, exchange.tenant()));
        Thread.startVirtualThread(analysis);
        answer(exchange, analysis, wait, () -> UUID.randomUUID().toString());
    }

    void resume(Exchange exchange) throws InterruptedException {
        String id = exchange.pathParameter("id");
        Future<Analysis> analysis = slow.getIfPresent(new Slow(exchange.tenant(), id));
        if (analysis == null) {
            throw new PintailException(
                    ErrorCode.NOT_FOUND, "There is no analysis '" + id + "' under way. Ask for it again");
        }
        answer(exchange, analysis, waitOf(exchange), () -> id);
    }

    private void answer(Exchange exchange, Future<Analysis> analysis, Duration wait, Supplier<String> name)
            throws InterruptedException {
        try {
            exchange.sendJson(analysis.get(TimeUnit.NANOSECONDS.convert(wait), TimeUnit.NANOSECONDS));
        } catch (TimeoutException notYet) {
            String id = name.get();
            slow.put(new Slow(exchange.tenant(), id), analysis);
            exchange.sendAccepted("/v1/analyses/" + id, Map.of("id", id));
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
            throw new IllegalStateException(e.getCause());
        }
    }

    private static Duration waitOf(Exchange exchange) {
        return new Parameters(exchange)
                .largeNumber("wait", 0, LONGEST_WAIT_SECONDS)
                .map(Duration::ofSeconds)
                .orElse(ChronoUnit.FOREVER.getDuration());
    }
}
