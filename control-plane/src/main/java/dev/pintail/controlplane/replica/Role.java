package dev.pintail.controlplane.replica;

import dev.pintail.controlplane.tls.InternalAddress;

/** What a service does with requests just now. */
public sealed interface Role {
    /** It answers them, and runs jobs, executors and the clean-up. It is fired as an event when a service takes it on. */
    record Leader(long term) implements Role {}

    /** It relays them. */
    record Follower(long term, InternalAddress leader) implements Role {}

    /** It knows of no leader. */
    record Undecided() implements Role {}
}
