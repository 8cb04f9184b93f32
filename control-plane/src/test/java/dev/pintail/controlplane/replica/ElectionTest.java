package dev.pintail.controlplane.replica;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.controlplane.store.Database;
import dev.pintail.controlplane.store.Lease;
import dev.pintail.controlplane.store.TestSchema;
import dev.pintail.controlplane.tls.InternalAddress;
import java.net.URI;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Takes each replica's steps in turn, so no time passes. */
@Timeout(60)
class ElectionTest {
    @AutoClose
    private final TestSchema schema = new TestSchema();

    @AutoClose
    private final Replica first = new Replica(schema.connect(), 1);

    @AutoClose
    private final Replica second = new Replica(schema.connect(), 2);

    ElectionTest() throws SQLException {
        first.step(1);
        second.step(1);
    }

    @Test
    void aFollowerTakesOverOnlyWhenTheBeatHasStoodStill() {
        second.step(Election.STILL_READS - 1);
        first.step(1);
        second.step(Election.STILL_READS);
        assertThat(second.election.role()).isEqualTo(new Role.Follower(1, first.address));

        second.step(1);
        first.step(2);

        assertThat(second.heard).containsExactly("elected");
        assertThat(first.heard).containsExactly("elected", "deposed");
        assertThat(first.election.role()).isEqualTo(new Role.Follower(2, second.address));
    }

    @Test
    void aReadThatFailsStartsTheCountAgain() throws SQLException {
        second.step(Election.STILL_READS - 1);
        schema.disconnectAll();
        second.step(1);
        assertThat(second.database.isAway()).isTrue();

        second.step(Election.STILL_READS);

        assertThat(second.database.isAway()).isFalse();
        assertThat(second.heard).isEmpty();
    }

    @Test
    void aLeaderThatResignsIsFollowedAtOnceAndDoesNotStandAgain() {
        first.election.resign();
        first.step(1);
        second.step(1);

        assertThat(first.election.leads()).isFalse();
        assertThat(second.election.leads()).isTrue();
    }

    private static final class Replica implements Leadership.Listener, AutoCloseable {
        private final List<String> heard = new ArrayList<>();
        private final InternalAddress address;
        private final Database database;
        private final Lease lease;
        private final Election election;

        Replica(Database database, int port) {
            this.address = new InternalAddress(URI.create("http://127.0.0.1:" + port), null);
            this.database = database;
            this.lease = Lease.open(database);
            this.election = new Election(lease);
        }

        void step(int times) {
            IntStream.range(0, times).forEach(_ -> election.step(address, this));
        }

        @Override
        public void elected() {
            heard.add("elected");
        }

        @Override
        public void deposed() {
            heard.add("deposed");
        }

        @Override
        public void close() {
            lease.close();
            database.close();
        }
    }
}
