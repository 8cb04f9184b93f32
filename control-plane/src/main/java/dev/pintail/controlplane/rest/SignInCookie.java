package dev.pintail.controlplane.rest;

import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;

/** The cookie of a {@link SignIn}. */
final class SignInCookie {
    private SignInCookie() {}

    static Optional<String> read(HttpServerRequest request) {
        return Optional.ofNullable(request.getCookie(name(request))).map(Cookie::getValue);
    }

    /** A life of zero removes it. */
    static void set(HttpServerRequest request, String value, Duration life) {
        // The browser says whether it is using TLS, which may end at a proxy that does not.
        String origin = Objects.requireNonNullElse(request.getHeader(HttpHeaders.ORIGIN), "");
        request.response()
                .addCookie(Cookie.cookie(name(request), value)
                        .setPath("/")
                        .setMaxAge(life.toSeconds())
                        .setHttpOnly(true)
                        .setSameSite(CookieSameSite.STRICT)
                        .setSecure(request.isSSL() || origin.startsWith("https://")));
    }

    /** Services on two ports of a host share their cookies, and would otherwise sign each other out. */
    private static String name(HttpServerRequest request) {
        HostAndPort authority = request.authority();
        return authority == null || authority.port() < 0 ? "pintail" : "pintail-" + authority.port();
    }
}
