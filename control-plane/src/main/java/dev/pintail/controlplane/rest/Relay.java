package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.replica.Role;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.RequestOptions;
import io.vertx.ext.web.RoutingContext;
import io.vertx.httpproxy.ProxyRequest;
import io.vertx.httpproxy.ProxyResponse;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Has the leader answer each request, whether that is this service or another. A request that has reached no leader yet
 * is held for one. A request that has is never sent again, since only the client knows whether that is safe.
 */
public final class Relay implements Handler<RoutingContext> {
    /** Keeps two replicas that each take the other for the leader from passing a request round. */
    private static final String RELAYED = "Pintail-Relayed";

    /** Long enough for a takeover. */
    private static final Duration HOLD = Duration.ofSeconds(6);

    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(2);

    /** Each stream of events has a connection to itself. */
    private static final int MOST_CONNECTIONS = 10_000;

    private final Vertx vertx;
    private final Supplier<Role> role;
    private final Handler<HttpServerRequest> api;
    private final Duration longestHold;
    private @Nullable Link link;

    /** The connections to one leader. */
    private record Link(Role.Follower role, HttpClient client) {}

    public Relay(Vertx vertx, Supplier<Role> role, Handler<HttpServerRequest> api) {
        this(vertx, role, api, HOLD);
    }

    Relay(Vertx vertx, Supplier<Role> role, Handler<HttpServerRequest> api, Duration longestHold) {
        this.longestHold = longestHold;
        this.vertx = vertx;
        this.role = role;
        this.api = api;
    }

    @Override
    public void handle(RoutingContext context) {
        if (role.get() instanceof Role.Leader) {
            api.handle(context.request());
        } else {
            context.request().pause();
            route(context, System.nanoTime() + longestHold.toNanos());
        }
    }

    /** Answers at once, without asking who the caller is, because a router ends the response when its handler of errors returns. */
    public static void refuseMalformedUrl(RoutingContext context) {
        Problems.send(context, Refusal.malformedUrl());
    }

    private void route(RoutingContext context, long deadline) {
        HttpServerRequest request = context.request();
        switch (role.get()) {
            case Role.Leader _ -> {
                request.resume();
                api.handle(request);
            }
            case Role.Follower follower
            when !request.headers().contains(RELAYED) ->
                connect(follower)
                        .onSuccess(outbound -> relay(context, outbound))
                        .onFailure(_ -> hold(context, deadline));
            default -> hold(context, deadline);
        }
    }

    private void hold(RoutingContext context, long deadline) {
        if (System.nanoTime() - deadline < 0 && !context.response().closed()) {
            vertx.setTimer(PAUSE.toMillis(), _ -> route(context, deadline));
        } else {
            refuse(context, "No replica of the service leads just now. Try again in a moment");
        }
    }

    private static void relay(RoutingContext context, HttpClientRequest outbound) {
        HttpServerRequest request = context.request();
        ProxyRequest relayed = ProxyRequest.reverseProxy(request).putHeader(RELAYED, "true");
        if (request.authority() != null) {
            // The name of the console's cookie depends on it.
            relayed.setAuthority(request.authority());
        }
        if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
            relayed.headers().remove(HttpHeaders.EXPECT);
            request.response().writeContinue();
        }
        // A failure comes by way of the response too. Without a handler it would also be logged.
        relayed.send(outbound.exceptionHandler(_ -> {}))
                .compose(ProxyResponse::send)
                .onFailure(_ ->
                        refuse(context, "The leader was lost before it answered. It may have done what was asked"));
    }

    private static void refuse(RoutingContext context, String message) {
        if (!context.request().isEnded()) {
            // Many clients read no answer until they have sent it all.
            context.request().handler(_ -> {}).resume();
        }
        Problems.send(context, new PintailException(ErrorCode.SERVICE_UNAVAILABLE, message));
    }

    private synchronized Future<HttpClientRequest> connect(Role.Follower follower) {
        if (link == null || !link.role().equals(follower)) {
            link = new Link(
                    follower,
                    vertx.createHttpClient(follower.leader()
                            .clientOptions()
                            .setConnectTimeout((int) CONNECT_LIMIT.toMillis())
                            .setMaxPoolSize(MOST_CONNECTIONS)));
            closeWithTerm(link);
        }
        return link.client().request(new RequestOptions());
    }

    /** A frozen leader never hangs up, so this is what ends the requests that it has. */
    private void closeWithTerm(Link watched) {
        vertx.setPeriodic(PAUSE.toMillis(), timer -> {
            if (!role.get().equals(watched.role())) {
                vertx.cancelTimer(timer);
                close(watched);
            }
        });
    }

    private synchronized void close(Link ended) {
        if (ended.equals(link)) {
            link = null;
        }
        ended.client().close();
    }
}
