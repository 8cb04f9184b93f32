package dev.pintail.controlplane.replica;

import dev.pintail.controlplane.tls.InternalAddress;

/** Decides a service's {@link Role}. */
public sealed interface Leadership permits Election, Leadership.Unopposed {
    /** Does not block. */
    Role role();

    default boolean leads() {
        return role() instanceof Role.Leader;
    }

    /** Called once the service listens. If nobody else leads, this service does when the call returns. */
    void join(InternalAddress self, Listener listener);

    /** Hears each of these at most once. */
    interface Listener {
        /** It must return quickly, since the lease is not renewed meanwhile. */
        void elected();

        /** Another replica leads now, and has this one's jobs. */
        void deposed();
    }

    /** On SQLite, where each service runs the jobs that it accepts. */
    record Unopposed() implements Leadership {
        @Override
        public Role role() {
            return new Role.Leader(0);
        }

        @Override
        public void join(InternalAddress self, Listener listener) {
            listener.elected();
        }
    }
}
