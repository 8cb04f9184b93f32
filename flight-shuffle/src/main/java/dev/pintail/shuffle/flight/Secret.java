package dev.pintail.shuffle.flight;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** The token that the executors of one tenant and one leader show one another. */
public final class Secret {
    static final String HEADER = "authorization";

    private final String headerValue;

    public Secret(String token) {
        this.headerValue = "Bearer " + token;
    }

    String headerValue() {
        return headerValue;
    }

    /** Compares in a time that depends only on the length of what was offered. */
    boolean admits(@Nullable String offered) {
        return offered != null
                && MessageDigest.isEqual(
                        offered.getBytes(StandardCharsets.UTF_8), headerValue.getBytes(StandardCharsets.UTF_8));
    }
}
