package dev.pintail.storage.dataset;

import dev.pintail.storage.Location;
import java.util.List;

/**
 * A job's prepared commits, as its service records them. It can be written as JSON.
 *
 * @param parts one for each destination that is to change
 */
public record Decision(List<Part> parts) {
    /**
     * The commit to one destination.
     *
     * @param lock tells the lock that it was prepared under from the job's others
     */
    public record Part(String destination, String lock, SaveRules rules) {}

    public boolean changes(Location destination) {
        return parts.stream().anyMatch(part -> part.destination().equals(destination.toString()));
    }
}
