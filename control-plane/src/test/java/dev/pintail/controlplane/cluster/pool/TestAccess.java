package dev.pintail.controlplane.cluster.pool;

import dev.pintail.controlplane.home.Depot;
import dev.pintail.controlplane.home.Token;
import dev.pintail.storage.Location;
import java.net.URI;

/** Access to a service that does not exist. */
public final class TestAccess {
    private TestAccess() {}

    public static Access to(Location depot) {
        return new Access(
                () -> URI.create("ws://unused"),
                new Token("executors-secret"),
                () -> URI.create("http://unused"),
                new Depot(depot));
    }
}
