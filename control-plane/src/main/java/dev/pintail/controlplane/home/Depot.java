package dev.pintail.controlplane.home;

import dev.pintail.storage.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Where the service keeps what its executors must reach too: a folder, or a prefix on S3. It belongs to one job
 * database, whose records say what in it is still wanted.
 */
public record Depot(Location root) {
    /** Makes the folders of a local depot, which only the user can read. S3 needs none. */
    public static Depot open(Location root) throws IOException {
        Depot depot = new Depot(root);
        for (Location folder : List.of(depot.results(), depot.artifacts(), depot.spool())) {
            if (folder instanceof Location.Local(Path path)) {
                Home.createPrivate(path);
            }
        }
        return depot;
    }

    /** Collected and kept rows, in a folder named for each job. */
    public Location results() {
        return root.child("results");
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
