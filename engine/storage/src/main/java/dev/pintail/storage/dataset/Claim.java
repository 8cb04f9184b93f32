package dev.pintail.storage.dataset;

import dev.pintail.storage.Location;
import java.time.Instant;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a {@link Lock} covers.
 *
 * @param since when its job began to wait, which only sets the order of turns
 * @param layout the format and the partition columns of the new files
 * @param partitions relative to the lock's folder, each with all that is beneath it. The empty name is the folder
 */
record Claim(Instant since, String layout, Set<String> partitions) {
    Claim {
        Objects.requireNonNull(since);
        Objects.requireNonNull(layout);
        partitions = Set.copyOf(partitions);
    }

    /** Whether two commits must take turns, given the folders that they lock. */
    boolean collides(Location folder, Claim other, Location otherFolder) {
        // Each would find the table fit for its own kind of file, and together they would spoil it.
        if (folder.equals(otherFolder) && !layout.equals(other.layout)) {
            return true;
        }
        Set<Location> ours = places(folder);
        Set<Location> theirs = other.places(otherFolder);
        return ours.stream().flatMap(Location::upwards).anyMatch(theirs::contains)
                || theirs.stream().flatMap(Location::upwards).anyMatch(ours::contains);
    }

    private Set<Location> places(Location folder) {
        return partitions.stream()
                .map(name -> name.isEmpty() ? folder : folder.child(name))
                .collect(Collectors.toSet());
    }
}
