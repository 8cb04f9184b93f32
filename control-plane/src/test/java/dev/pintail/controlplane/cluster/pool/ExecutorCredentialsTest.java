package dev.pintail.controlplane.cluster.pool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.task.ExecutorEnvironment;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExecutorCredentialsTest {
    private static final Tenant SALES =
            new Tenant("sales", Tenant.Quota.NONE, Tenant.Prefixes.NONE, Tenant.Identity.NONE);

    private final ExecutorCredentials credentials = ExecutorCredentials.encrypted();
    private final String ticket = credentials.issue("executor-1", SALES);
    private final String secret = secret(credentials, SALES);

    @Test
    void aTicketWorksOnceAndOnlyWithItsTenantsSecret() {
        String neighbours = credentials.issue("executor-2", Tenant.DEFAULT);

        assertThat(List.of(
                        "",
                        ".",
                        ticket,
                        secret,
                        "executor-1." + secret,
                        ticket + "." + secret(credentials, Tenant.DEFAULT),
                        neighbours + "." + secret,
                        ticket.replace("executor-1", "executor-2") + "." + secret))
                .allSatisfy(offered -> assertThat(credentials.redeem(offered)).isEmpty());
        assertThat(credentials.redeem(ticket + "." + secret)).contains("executor-1");
        assertThat(credentials.redeem(ticket + "." + secret)).isEmpty();
    }

    @Test
    void aRevokedTicketDoesNotWork() {
        credentials.revoke("executor-1");

        assertThat(credentials.redeem(ticket + "." + secret)).isEmpty();
    }

    @Test
    void noTwoTenantsOrLeadersShareASecretOrAKey() {
        assertThat(Stream.of(
                                credentials.secrets(SALES),
                                credentials.secrets(Tenant.DEFAULT),
                                ExecutorCredentials.encrypted().secrets(SALES))
                        .flatMap(secrets -> secrets.values().stream()))
                .hasSize(9)
                .doesNotHaveDuplicates();
    }

    private static String secret(ExecutorCredentials credentials, Tenant tenant) {
        return credentials.secrets(tenant).get(ExecutorEnvironment.SECRET);
    }
}
