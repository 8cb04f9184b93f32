package dev.pintail.controlplane.home;

import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.storage.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Where the service keeps what its executors must reach too: a folder, or a prefix on S3. It belongs to one job
 * database, whose records say what in it is still wanted. Everything in it is in the part of one tenant.
 */
public record Depot(Location root) {
    /** Makes the folders of a local depot, which only the user can read. S3 needs none. */
    public static Depot open(Location root) throws IOException {
        Depot depot = new Depot(root);
        Part part = depot.of(Tenant.DEFAULT);
        for (Location folder : List.of(part.results(), part.artifacts(), part.spool())) {
            if (folder instanceof Location.Local(Path path)) {
                Home.createPrivate(path);
            }
        }
        return depot;
    }

    /** Holds a folder named for each tenant. */
    public Location parts() {
        return root.child("tenants");
    }

    public Part of(Tenant tenant) {
        return of(tenant.name());
    }

    /** The part of a tenant that need no longer be declared. */
    public Part of(String tenant) {
        return new Part(parts().child(tenant));
    }

    /** All of the depot that one tenant's executors need to reach. */
    public record Part(Location root) {
        /** Collected and kept rows, in a folder named for each job. */
        public Location results() {
            return root.child("results");
        }

        /** Its tables, unless they have been given another place. Nothing here expires. */
        public Location warehouse() {
            return root.child("warehouse");
        }

        /** Uploaded code and rows, each in a file named by its hash. */
        public Location artifacts() {
            return root.child("artifacts");
        }

        /** The shuffle output of executors that have been drained, in a folder named for each job. */
        public Location spool() {
            return root.child("spool");
        }
    }
}
