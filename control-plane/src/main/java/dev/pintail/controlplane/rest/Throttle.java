package dev.pintail.controlplane.rest;

import com.google.common.base.Ticker;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.pintail.controlplane.access.Caller;
import dev.pintail.controlplane.access.Denied;
import dev.pintail.protocol.error.ErrorCode;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Bounds each tenant's requests, and each address's wrong credentials. An address that has offered too many has no more
 * checked, which is what bounds guessing. Credentials that have been right before still are, since an address may be a
 * proxy's, with honest users behind it.
 */
public final class Throttle {
    private static final int FAILURES_PER_SECOND = 20;
    private static final int MOST_REMEMBERED = 10_000;

    private final int requestsPerSecond;
    private final Ticker ticker;
    private final Map<String, Allowance> requestsByTenant = new ConcurrentHashMap<>();
    private final Cache<String, Allowance> failuresByAddress =
            CacheBuilder.newBuilder().maximumSize(MOST_REMEMBERED).build();
    private final Cache<HashCode, Boolean> proven =
            CacheBuilder.newBuilder().maximumSize(MOST_REMEMBERED).build();

    public Throttle(int requestsPerSecond, Ticker ticker) {
        this.requestsPerSecond = requestsPerSecond;
        this.ticker = ticker;
    }

    /** Checks the request's credential and counts the request, or throws a 429. */
    Caller admit(HttpServerRequest request, Supplier<Caller> check) {
        Caller caller = identify(request, check);
        String tenant = caller.tenant().name();
        if (!requestsByTenant
                .computeIfAbsent(tenant, _ -> new Allowance(requestsPerSecond, ticker))
                .take()) {
            throw tooMany("The tenant " + tenant + " is over its limit of " + requestsPerSecond
                    + " requests a second, which PINTAIL_MAX_REQUEST_RATE sets");
        }
        return caller;
    }

    private Caller identify(HttpServerRequest request, Supplier<Caller> check) {
        Allowance failures = failuresByAddress
                .asMap()
                .computeIfAbsent(
                        request.remoteAddress().hostAddress(), _ -> new Allowance(FAILURES_PER_SECOND, ticker));
        HashCode offered = Hashing.sha256()
                .hashUnencodedChars(String.join(
                        "\n",
                        request.getHeader(HttpHeaders.AUTHORIZATION),
                        request.getHeader(SignInRoutes.KEY_HEADER),
                        request.getParam("ticket")));
        if (proven.getIfPresent(offered) == null && failures.isUsedUp()) {
            throw tooMany("This address is over the limit of " + FAILURES_PER_SECOND + " wrong credentials a second");
        }
        try {
            Caller caller = check.get();
            proven.put(offered, true);
            return caller;
        } catch (Denied denied) {
            proven.invalidate(offered);
            var _ = failures.take();
            throw denied;
        }
    }

    private static Refusal tooMany(String message) {
        return new Refusal(429, ErrorCode.TOO_MANY_REQUESTS, message);
    }
}
