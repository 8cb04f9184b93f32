package dev.pintail.controlplane.replica;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.pintail.controlplane.store.Lease;
import dev.pintail.controlplane.tls.InternalAddress;
import dev.pintail.protocol.error.Failure;
import java.time.Duration;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one of the replicas on a PostgreSQL database leading. The leader raises a beat in the lease. A follower takes
 * over when it has read the same beat many times in a row, with a pause after each. So no clocks need agree, and neither
 * an outage of the database nor a pause of the follower counts against the leader.
 */
public final class Election implements Leadership {
    /** With the pause after each, these come to four of the leader's beats. */
    static final int STILL_READS = 16;

    private static final Duration READ_PAUSE = Duration.ofMillis(250);
    private static final Duration BEAT_PAUSE = Duration.ofSeconds(1);
    private static final Logger LOG = Logger.getLogger(Election.class);

    private final Lease lease;
    private volatile Role role = new Role.Undecided();
    private boolean standing = true;
    private boolean failing;
    private Lease.@Nullable State lastRead;
    private int stillReads;

    public Election(Lease lease) {
        this.lease = lease;
    }

    @Override
    public Role role() {
        return role;
    }

    @Override
    public void join(InternalAddress self, Listener listener) {
        step(self, listener);
        // A virtual thread could be kept waiting by busy ones.
        Thread.ofPlatform().name("lease").daemon().start(() -> {
            while (true) {
                Uninterruptibles.sleepUninterruptibly(pause());
                step(self, listener);
            }
        });
    }

    /** From now on this replica does not take the lease. If it leads, it goes on doing so. */
    public synchronized void withdraw() {
        standing = false;
    }

    /** Lets another replica lead at once. */
    public synchronized void resign() {
        standing = false;
        role = new Role.Undecided();
        lease.release();
    }

    synchronized void step(InternalAddress self, Listener listener) {
        try {
            if (!leads()) {
                follow(self, listener);
            } else if (!lease.beat()) {
                standing = false;
                role = new Role.Undecided();
                listener.deposed();
            }
            if (failing) {
                LOG.warn("The job database answers again");
            }
            failing = false;
        } catch (RuntimeException e) {
            if (!failing) {
                LOG.warn(Failure.of(e).message());
            }
            failing = true;
            lastRead = null;
        }
    }

    private void follow(InternalAddress self, Listener listener) {
        Lease.State state = lease.read();
        stillReads = state.equals(lastRead) ? stillReads + 1 : 0;
        lastRead = state;
        if (standing && (state instanceof Lease.State.Free || stillReads >= STILL_READS)) {
            lease.tryToTake(state, self);
            state = lease.read();
        }
        role = switch (state) {
            case Lease.State.Ours _ when standing -> new Role.Leader(state.term());
            // A predecessor on this very address has gone.
            case Lease.State.Theirs theirs
            when !theirs.leader().url().equals(self.url()) -> new Role.Follower(theirs.term(), theirs.leader());
            default -> new Role.Undecided();
        };
        if (leads()) {
            LOG.infof("Leading, in term %d", state.term());
            listener.elected();
        }
    }

    private synchronized Duration pause() {
        return leads() && !failing ? BEAT_PAUSE : READ_PAUSE;
    }
}
