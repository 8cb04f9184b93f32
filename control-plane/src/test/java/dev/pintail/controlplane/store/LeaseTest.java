package dev.pintail.controlplane.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.pintail.controlplane.tls.InternalAddress;
import java.net.URI;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Two replicas that share PostgreSQL and nothing else. */
@Timeout(60)
class LeaseTest {
    private static final InternalAddress ADDRESS = new InternalAddress(URI.create("http://127.0.0.1:1"), null);
    private static final String WRITE = "INSERT INTO cluster_samples (recorded, document) VALUES (0, ?)";

    @AutoClose
    private final TestSchema schema = new TestSchema();

    @AutoClose
    private final Database leaders = schema.connect();

    @AutoClose
    private final Database followers = schema.connect();

    @AutoClose
    private final Lease leader = Lease.open(leaders);

    @AutoClose
    private final Lease follower = Lease.open(followers);

    @AutoClose("shutdownNow")
    private final ExecutorService threads = Executors.newCachedThreadPool();

    LeaseTest() throws SQLException {
        leader.tryToTake(leader.read(), ADDRESS);
    }

    @Test
    void onlyTheHolderWrites() {
        leaders.update(WRITE, "first");
        assertThatThrownBy(() -> followers.update(WRITE, "early")).hasMessageEndingWith("does not lead");

        follower.tryToTake(follower.read(), ADDRESS);

        followers.update(WRITE, "second");
        assertThatThrownBy(() -> leaders.commit(Change.of(WRITE, "late"))).hasMessageEndingWith("does not lead");
        assertThat(leader.beat()).isFalse();
        assertThat(leader.read()).isEqualTo(new Lease.State.Theirs(2, 0, ADDRESS));
        assertThat(written()).containsExactlyInAnyOrder("first", "second");
    }

    @Test
    void aBeatSinceTheReadKeepsTheLease() {
        Lease.State seen = follower.read();
        assertThat(leader.beat()).isTrue();

        follower.tryToTake(seen, ADDRESS);

        assertThat(leader.read()).isInstanceOf(Lease.State.Ours.class);
    }

    @Test
    void aLeaderFrozenInMidWriteHoldsUpNobodyAndChangesNothing() throws Exception {
        leaders.update(WRITE, "before");
        CountDownLatch frozen = new CountDownLatch(1);
        CountDownLatch woken = new CountDownLatch(1);
        Runnable freeze = () -> {
            frozen.countDown();
            Uninterruptibles.awaitUninterruptibly(woken);
        };
        Future<?> write =
                threads.submit(() -> leaders.updateAlongWith(freeze, "UPDATE cluster_samples SET document = 'stale'"));
        frozen.await();
        assertThat(leader.beat()).as("a write does not hold up the beat").isTrue();

        for (Lease.State seen = follower.read(); seen instanceof Lease.State.Theirs; seen = follower.read()) {
            follower.tryToTake(seen, ADDRESS);
        }
        followers.update("UPDATE cluster_samples SET document = document || ' and after'");
        woken.countDown();

        assertThatThrownBy(write::get).hasMessageContaining("Cannot use the job database");
        assertThat(written()).containsExactly("before and after");
    }

    @Test
    void inAnOutageARequestFailsAndAJobWaitsButNotForAMistake() throws Exception {
        BlockingQueue<Optional<String>> reasons = new LinkedBlockingQueue<>();
        Consumer<String> waiting = reason -> reasons.add(Optional.ofNullable(reason));
        leaders.fellSilent(new SQLException("gone"));

        assertThatThrownBy(() -> leaders.update(WRITE, "request")).hasMessage("Cannot use the job database: gone");
        Future<?> job = threads.submit(() -> Outages.waitOut(waiting, () -> leaders.update(WRITE, "job")));
        assertThat(reasons.take()).contains("Waiting for the job database: gone");
        leader.beat();
        job.get();

        assertThat(reasons).containsExactly(Optional.empty());
        assertThat(written()).containsExactly("job");
        assertThatThrownBy(() -> Outages.waitOut(waiting, () -> leaders.update("DELETE FROM nothing")))
                .hasMessageContaining("nothing");
    }

    @Test
    void aSchemaFromALaterVersionIsRefused() {
        leaders.update("UPDATE flyway_schema_history SET version = '1000' WHERE version = ?", Database.SCHEMA_VERSION);

        assertThatThrownBy(schema::connect).hasMessageContainingAll("version 1000", "Upgrade the service");
    }

    private List<String> written() {
        return followers.query(row -> row.getString(1), "SELECT document FROM cluster_samples");
    }
}
