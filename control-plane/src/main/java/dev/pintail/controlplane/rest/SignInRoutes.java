package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.access.Credentials;
import dev.pintail.controlplane.access.SignIn;
import dev.pintail.controlplane.job.Job;
import dev.pintail.controlplane.job.Jobs;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.Optional;

/** Signs browsers in and out, and issues the tickets that links carry. */
record SignInRoutes(Credentials credentials, Jobs jobs) {
    static final String KEY_HEADER = "Pintail-Key";

    private static final String TEXT = "text/plain";

    static Optional<SignIn> offeredBy(HttpServerRequest request) {
        return Optional.ofNullable(request.getHeader(KEY_HEADER))
                .flatMap(key -> SignInCookie.read(request).map(cookie -> new SignIn(cookie, key)));
    }

    /** A sign-in that could make a credential would in effect never expire. */
    static void refuseSignIn(Exchange exchange, String credential) {
        if (exchange.caller().isSignedIn()) {
            throw Refusal.forbidden("A sign-in cannot make " + credential + ". That takes a token or a key");
        }
    }

    void identify(Exchange exchange) {
        exchange.sendJson(exchange.caller().identity());
    }

    void signIn(Exchange exchange) {
        refuseSignIn(exchange, "another");
        SignIn signIn = credentials.signIn(exchange.caller());
        SignInCookie.set(exchange.request(), signIn.cookie(), SignIn.LIFE);
        exchange.send(TEXT, signIn.key());
    }

    void signOut(Exchange exchange) {
        offeredBy(exchange.request()).ifPresent(credentials::signOut);
        SignInCookie.set(exchange.request(), "", Duration.ZERO);
        exchange.sendEmpty(204);
    }

    void issueSignInTicket(Exchange exchange) {
        refuseSignIn(exchange, "another");
        exchange.send(TEXT, credentials.issueTicket(exchange.caller(), "POST", "/v1/sign-in"));
    }

    void issueResultTicket(Exchange exchange) {
        Job job = jobs.find(exchange.caller(), exchange.pathParameter("id"));
        exchange.send(
                TEXT,
                credentials.issueTicket(
                        exchange.caller(), "GET", "/v1/jobs/" + job.status().id() + "/result"));
    }
}
