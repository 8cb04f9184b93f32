package dev.pintail.controlplane.cluster;

import io.quarkus.websockets.next.HttpUpgradeCheck;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.net.HttpURLConnection;

/** Refuses to open the executors' stream for anyone without their secret. */
@Singleton
final class ExecutorGate implements HttpUpgradeCheck {
    private final ExecutorSecret secret;

    ExecutorGate(ExecutorSecret secret) {
        this.secret = secret;
    }

    @Override
    public boolean appliesTo(String endpointId) {
        return ExecutorSocket.ID.equals(endpointId);
    }

    @Override
    public Uni<CheckResult> perform(HttpUpgradeContext context) {
        return secret.isPresentedBy(context.httpRequest().getHeader("Authorization"))
                ? CheckResult.permitUpgrade()
                : CheckResult.rejectUpgrade(HttpURLConnection.HTTP_UNAUTHORIZED);
    }
}
