package dev.pintail.scheduler;

import dev.pintail.protocol.type.DataSize;
import java.util.Optional;

/**
 * A tenant's part of the capacity.
 *
 * @param quota the most memory that its executors may have together
 * @param weight when tenants want more than there is, they get memory in proportion to this
 */
public record Share(Optional<DataSize> quota, int weight) {
    public static final Share EQUAL = new Share(Optional.empty(), 1);
}
