package dev.pintail.controlplane.cluster.pool;

import dev.pintail.controlplane.home.Depot;
import dev.pintail.controlplane.tls.InternalAddress;
import dev.pintail.storage.Location;
import java.net.URI;

/** Access to a service that does not exist. */
public final class TestAccess {
    private TestAccess() {}

    public static Access to(Location depot) {
        return new Access(
                () -> new InternalAddress(URI.create("http://unused"), null),
                ExecutorCredentials.encrypted(),
                new Depot(depot),
                true);
    }
}
