package dev.pintail.controlplane.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.controlplane.home.Owners;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Two services that share PostgreSQL and nothing else. */
@Timeout(60)
class DatabaseOwnersTest {
    private static final URI URL = URI.create("http://127.0.0.1:1");

    private final CountDownLatch takenForDead = new CountDownLatch(1);
    private final List<String> buried = new ArrayList<>();
    private TestSchema schema;
    private Database ownersDatabase;
    private Database othersDatabase;
    private Owners owner;
    private Owners other;

    @BeforeEach
    void join() throws IOException, SQLException {
        schema = new TestSchema();
        ownersDatabase = schema.connect("owner");
        othersDatabase = schema.connect();
        owner = DatabaseOwners.join(ownersDatabase, Duration.ZERO, takenForDead::countDown);
        owner.announce(URL);
        other = DatabaseOwners.join(othersDatabase, Duration.ZERO, () -> {});
    }

    @AfterEach
    void leave() throws IOException, SQLException {
        if (other != null) {
            owner.leave();
            other.leave();
            ownersDatabase.close();
            othersDatabase.close();
            schema.close();
        }
    }

    @Test
    void noConnectionWaitsForEverOnASilentServer() throws SQLException {
        assertThat(ownersDatabase.query(
                        row -> row.getStatement().getConnection().getNetworkTimeout(), "SELECT 1"))
                .containsExactly(120_000);
        try (Connection own = ownersDatabase.connectOutsidePool()) {
            assertThat(own.getNetworkTimeout()).isEqualTo(120_000);
        }
    }

    @Test
    void aLivingOwnerCanBeReachedAndIsNotBuried() throws IOException {
        other.buryDead(buried::add);

        assertThat(buried).isEmpty();
        assertThat(other.address(owner.self())).contains(new Owners.Address(URL, owner.token()));
    }

    @Test
    void aDeadOwnerIsOfferedUntilItIsSettled() throws Exception {
        owner.leave();
        while (buried.size() < 2) {
            other.buryDead(dead -> buried.add(dead) && buried.size() == 2);
        }
        other.buryDead(buried::add);

        assertThat(buried).containsExactly(owner.self(), owner.self());
        assertThat(other.address(owner.self())).isEmpty();
    }

    @Test
    void anOwnerWhoseLockIsFreeIsDead() throws IOException {
        othersDatabase.update("INSERT INTO owners (id) VALUES ('killed')");

        other.buryDead(buried::add);

        assertThat(buried).containsExactly("killed");
    }

    @Test
    void theJobsOfAnOwnerThatHasBeenForgottenAreSettledToo() throws IOException {
        addJob("forgotten");

        other.buryDead(buried::add);

        assertThat(buried).containsExactly("forgotten");
    }

    @Test
    void anOwnerTakesItsLockAgainWhenItsConnectionIsLost() throws Exception {
        schema.disconnect("owner");
        while (!owner.holdsLock() || other.address(owner.self()).isEmpty()) {
            Thread.sleep(10);
        }

        other.buryDead(buried::add);

        assertThat(buried).isEmpty();
        assertThat(takenForDead.getCount()).isOne();
    }

    @Test
    void anOwnerThatWasTakenForDeadStartsNoCommitAndIsTold() throws Exception {
        JobStore store = addJob(owner.self());
        store.setPendingOutput("job", "staging");
        othersDatabase.update("UPDATE owners SET dead = TRUE WHERE id = ?", owner.self());

        assertThatThrownBy(() -> store.setPendingOutput("job", "committing")).hasMessageContaining("taken over");
        schema.disconnect("owner");
        takenForDead.await();

        assertThat(store.pendingOutput("job", String.class)).contains("staging");
        assertThat(owner.holdsLock()).isFalse();
    }

    private JobStore addJob(String owner) {
        ownersDatabase.update(
                "INSERT INTO jobs (id, owner, submitted, status, log, request) VALUES ('job', ?, 0, '', '', '')",
                owner);
        return new JobStore(ownersDatabase);
    }
}
