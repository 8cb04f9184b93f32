package dev.pintail.controlplane.home;

import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The services that own jobs in one home, as seen by one of them. Each is alive while it holds a file lock that is
 * dropped when its process ends, however it ends. So no heartbeat is needed, and a service that is merely paused is
 * never taken for dead.
 */
public interface Owners {
    /** Adds this service to those that share a home. */
    static Owners join(Home home) throws IOException {
        return new FileOwners(home.owners());
    }

    /** Stands in for a home's owners on PostgreSQL. */
    static Owners sole() {
        return new SoleOwner(Token.generate());
    }

    String self();

    /** The token that other owners present to this one. Their users' tokens may differ from ours. */
    Token token();

    /** Tells the others where this service listens. */
    void announce(URI url) throws IOException;

    /** How to reach another owner, if it is known and has said so. */
    Optional<Address> address(String owner);

    /**
     * Offers each dead owner to {@code settle}, and forgets those for which it returns true. Only one service at a time
     * is offered a given owner.
     */
    void buryDead(Predicate<String> settle) throws IOException;

    /** Leaves as a dead owner would, so that the next service settles whatever this one could not. */
    void leave() throws IOException;

    /** Where an owner listens, and the token that it takes from other owners. */
    record Address(URI url, Token token) {}
}
