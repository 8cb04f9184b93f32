package dev.pintail.controlplane.cluster;

import dev.pintail.controlplane.home.Token;
import org.jspecify.annotations.Nullable;

/** The bearer token of this service's executors. It is made anew at each start. */
final class ExecutorSecret {
    private static final String BEARER = "Bearer ";

    private final Token token = Token.generate();

    Token token() {
        return token;
    }

    /** Checks an {@code Authorization} header, in a time that does not depend on how much of it is right. */
    boolean isPresentedBy(@Nullable String authorization) {
        return authorization != null
                && authorization.startsWith(BEARER)
                && token.matches(authorization.substring(BEARER.length()));
    }
}
