package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.access.Caller;
import dev.pintail.controlplane.access.Credentials;
import dev.pintail.controlplane.access.Denied;
import dev.pintail.controlplane.access.SignIn;
import io.vertx.core.Context;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The one place that decides who made a request. It refuses those whose caller is unknown. */
record Gate(Credentials credentials, Throttle throttle) implements Handler<RoutingContext> {
    private static final String BEARER = "Bearer ";
    private static final String CALLER = "caller";

    /** The caller of a request that has passed the gate. */
    static Caller caller(RoutingContext context) {
        return Objects.requireNonNull(context.get(CALLER));
    }

    static Optional<String> bearerToken(HttpServerRequest request) {
        return Optional.ofNullable(request.getHeader(HttpHeaders.AUTHORIZATION))
                .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(header -> header.substring(BEARER.length()).strip());
    }

    /** A check may block, so the body is held back until the request has come back to the event loop. */
    @Override
    public void handle(RoutingContext context) {
        context.response().putHeader("X-Content-Type-Options", "nosniff").putHeader("Cache-Control", "no-store");
        Supplier<Caller> check = checkFor(context);
        Context eventLoop = context.vertx().getOrCreateContext();
        HttpServerRequest request = context.request();
        if (!request.isEnded()) {
            request.pause();
        }
        var _ = CompletableFuture.supplyAsync(() -> throttle.admit(request, check), Thread::startVirtualThread)
                .whenComplete((caller, thrown) -> eventLoop.runOnContext(_ -> {
                    if (!request.isEnded()) {
                        request.resume();
                    }
                    if (thrown == null) {
                        context.put(CALLER, caller).next();
                    } else {
                        context.fail(Objects.requireNonNullElse(thrown.getCause(), thrown));
                    }
                }));
    }

    /**
     * A sign-in or a ticket goes before the Authorization header, which a proxy may have added. Each is a secret in its
     * own right, and a request that offers one is judged by that alone.
     */
    private Supplier<Caller> checkFor(RoutingContext context) {
        HttpServerRequest request = context.request();
        if (request.headers().contains(SignInRoutes.KEY_HEADER)) {
            SignIn signIn = SignInRoutes.offeredBy(request).orElseThrow(() -> new Denied("The sign-in has ended"));
            return () -> credentials.checkSignIn(signIn);
        }
        String ticket = context.queryParams().get("ticket");
        if (ticket != null) {
            String path = context.normalizedPath();
            return () -> credentials.spendTicket(ticket, request.method().name(), path);
        }
        String token = bearerToken(request)
                .orElseThrow(() -> new Denied("The request needs the header 'Authorization: Bearer TOKEN'"));
        // No other site's page can set that header, so a proxy added it, for a user who may not have meant to ask.
        if (Objects.requireNonNullElse(request.getHeader("Sec-Fetch-Site"), "").endsWith("-site")) {
            throw new Denied("A page of another origin cannot use this service");
        }
        return () -> credentials.checkBearer(token);
    }
}
