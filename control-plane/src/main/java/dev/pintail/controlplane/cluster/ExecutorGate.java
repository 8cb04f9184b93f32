package dev.pintail.controlplane.cluster;

import dev.pintail.controlplane.cluster.pool.ExecutorCredentials;
import io.quarkus.websockets.next.HttpUpgradeCheck;
import io.quarkus.websockets.next.UserData;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.net.HttpURLConnection;
import java.util.Optional;

/** Opens the executors' stream only for one with an unspent ticket, and notes on the connection whose that is. */
@Singleton
final class ExecutorGate implements HttpUpgradeCheck {
    static final UserData.TypedKey<String> HOLDER = UserData.TypedKey.forString("holder");

    private static final String BEARER = "Bearer ";

    private final ExecutorCredentials credentials;

    ExecutorGate(ExecutorCredentials credentials) {
        this.credentials = credentials;
    }

    @Override
    public boolean appliesTo(String endpointId) {
        return ExecutorSocket.ID.equals(endpointId);
    }

    @Override
    public Uni<CheckResult> perform(HttpUpgradeContext context) {
        Optional<String> holder = Optional.ofNullable(context.httpRequest().getHeader("Authorization"))
                .filter(header -> header.startsWith(BEARER))
                .flatMap(header -> credentials.redeem(header.substring(BEARER.length())));
        holder.ifPresent(executor -> context.userData().put(HOLDER, executor));
        return holder.isPresent()
                ? CheckResult.permitUpgrade()
                : CheckResult.rejectUpgrade(HttpURLConnection.HTTP_UNAUTHORIZED);
    }
}
