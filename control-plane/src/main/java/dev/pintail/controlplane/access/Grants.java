package dev.pintail.controlplane.access;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.pintail.controlplane.home.Token;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Random secrets that each stand for a value until they expire. When there are too many, the least used go. */
final class Grants<T> {
    private static final int MOST = 10_000;

    private final Cache<String, Grant<T>> grants =
            CacheBuilder.newBuilder().maximumSize(MOST).build();
    private final Duration life;
    private final InstantSource clock;

    Grants(Duration life, InstantSource clock) {
        this.life = life;
        this.clock = clock;
    }

    String issue(T value) {
        String secret = Token.generate().secret();
        grants.put(secret, new Grant<>(value, clock.instant().plus(life)));
        return secret;
    }

    Optional<T> find(String secret) {
        return unexpired(grants.getIfPresent(secret));
    }

    /** Revokes the secret. Of several threads that take one, only one gets its value. */
    Optional<T> take(String secret) {
        return unexpired(grants.asMap().remove(secret));
    }

    private Optional<T> unexpired(@Nullable Grant<T> found) {
        return Optional.ofNullable(found)
                .filter(grant -> clock.instant().isBefore(grant.expires()))
                .map(Grant::value);
    }

    /** Expiry goes by the wall clock, because the cache's own stands still while a laptop sleeps. */
    private record Grant<T>(T value, Instant expires) {}
}
