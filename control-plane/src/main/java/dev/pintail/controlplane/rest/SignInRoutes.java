package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.access.Caller;
import dev.pintail.controlplane.access.Credentials;
import dev.pintail.controlplane.access.SignIn;
import dev.pintail.protocol.error.ErrorCode;
import java.time.Duration;

/** Signs browsers in and out, and issues the tickets that links carry. */
record SignInRoutes(Credentials credentials) {
    static final String KEY_HEADER = "Pintail-Key";

    private static final String TEXT = "text/plain";

    void signIn(Exchange exchange) {
        requireToken(exchange);
        SignIn signIn = credentials.signIn();
        SignInCookie.set(exchange.request(), signIn.cookie(), SignIn.LIFE);
        exchange.send(TEXT, signIn.key());
    }

    void signOut(Exchange exchange) {
        SignInCookie.read(exchange.request()).ifPresent(credentials::signOut);
        SignInCookie.set(exchange.request(), "", Duration.ZERO);
        exchange.sendEmpty(204);
    }

    void issueSignInTicket(Exchange exchange) {
        requireToken(exchange);
        exchange.send(TEXT, credentials.issueTicket(exchange.caller(), "POST", "/v1/sign-in"));
    }

    void issueResultTicket(Exchange exchange) {
        String result = "/v1/jobs/" + exchange.pathParameter("id") + "/result";
        exchange.send(TEXT, credentials.issueTicket(exchange.caller(), "GET", result));
    }

    /** A sign-in that could make another would never expire. */
    private static void requireToken(Exchange exchange) {
        if (exchange.caller() != Caller.TOKEN_HOLDER) {
            throw new Refusal(403, ErrorCode.UNAUTHENTICATED, "Signing in takes the service's token");
        }
    }
}
