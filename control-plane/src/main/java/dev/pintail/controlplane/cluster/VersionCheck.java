package dev.pintail.controlplane.cluster;

import dev.pintail.protocol.json.Protocol;
import io.quarkus.websockets.next.HttpUpgradeCheck;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;

/** Refuses an executor that speaks another version of the protocol, before any message could be misread. */
@Singleton
@Priority(1)
final class VersionCheck implements HttpUpgradeCheck {
    private static final int UPGRADE_REQUIRED = 426;

    @Override
    public boolean appliesTo(String endpointId) {
        return ExecutorSocket.ID.equals(endpointId);
    }

    /** One that states no version is no executor, and is left to {@link ExecutorGate}. */
    @Override
    public Uni<CheckResult> perform(HttpUpgradeContext context) {
        String own = Integer.toString(Protocol.VERSION);
        String stated = context.httpRequest().getHeader(Protocol.HEADER);
        return stated == null || stated.equals(own)
                ? CheckResult.permitUpgrade()
                : CheckResult.rejectUpgrade(UPGRADE_REQUIRED, Map.of(Protocol.HEADER, List.of(own)));
    }
}
