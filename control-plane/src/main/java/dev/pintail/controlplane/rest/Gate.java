package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.access.Caller;
import dev.pintail.controlplane.access.Credentials;
import dev.pintail.controlplane.access.SignIn;
import dev.pintail.protocol.error.ErrorCode;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.Objects;
import java.util.Optional;

/** The one place that decides who made a request. It refuses those whose caller is unknown. */
record Gate(Credentials credentials) implements Handler<RoutingContext> {
    private static final String BEARER = "Bearer ";
    private static final String CALLER = "caller";

    /** The caller of a request that has passed the gate. */
    static Caller caller(RoutingContext context) {
        return Objects.requireNonNull(context.get(CALLER));
    }

    @Override
    public void handle(RoutingContext context) {
        context.response().putHeader("X-Content-Type-Options", "nosniff").putHeader("Cache-Control", "no-store");
        context.put(CALLER, identify(context)).next();
    }

    private Caller identify(RoutingContext context) {
        HttpServerRequest request = context.request();
        String authorization = request.getHeader(HttpHeaders.AUTHORIZATION);
        if (authorization != null) {
            return bearerToken(authorization)
                    .flatMap(credentials::checkToken)
                    .orElseThrow(() -> refuse(context, "The Authorization header does not bear this service's token"));
        }
        String key = request.getHeader(SignInRoutes.KEY_HEADER);
        if (key != null) {
            return SignInCookie.read(request)
                    .flatMap(cookie -> credentials.checkSignIn(new SignIn(cookie, key)))
                    .orElseThrow(() -> refuse(context, "The sign-in has ended"));
        }
        String ticket = context.queryParams().get("ticket");
        if (ticket != null) {
            return credentials
                    .spendTicket(ticket, request.method().name(), context.normalizedPath())
                    .orElseThrow(() -> refuse(context, "The link has been used already, or has expired"));
        }
        throw refuse(context, "The request needs the header 'Authorization: Bearer TOKEN'");
    }

    private static Optional<String> bearerToken(String authorization) {
        return Optional.of(authorization)
                .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(header -> header.substring(BEARER.length()).strip());
    }

    private static Refusal refuse(RoutingContext context, String message) {
        context.response().putHeader("WWW-Authenticate", "Bearer");
        return new Refusal(401, ErrorCode.UNAUTHENTICATED, message);
    }
}
