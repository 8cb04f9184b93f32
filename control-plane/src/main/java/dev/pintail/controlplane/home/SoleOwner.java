package dev.pintail.controlplane.home;

import java.net.URI;
import java.util.Optional;
import java.util.function.Predicate;

/** On PostgreSQL every job belongs to whichever replica leads, so no job is another's and no owner dies. */
record SoleOwner(Token token) implements Owners {
    @Override
    public String self() {
        return "leader";
    }

    @Override
    public void announce(URI url) {}

    @Override
    public Optional<Address> address(String owner) {
        return Optional.empty();
    }

    @Override
    public void buryDead(Predicate<String> settle) {}

    @Override
    public void leave() {}
}
