package dev.pintail.protocol.stage;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/**
 * How a shuffle finds each row's partition. All but {@link Numbered} leave the query no work of its own, so rows from a
 * Java step or from another shuffle need not pass through a kernel.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface Routing {
    /** The query has one more column than the schema: the partition, an INTEGER that is never null. */
    record Numbered() implements Routing {}

    /** The query has one more column than the schema: a binary key, which is hashed. */
    record Hashed() implements Routing {}

    /**
     * The query has one more column than the schema: a binary key, and the partitions are its ranges.
     *
     * @param bounds in hex and ascending; each is the least key of a partition
     */
    record Ranged(List<String> bounds, boolean descending, boolean nullsFirst) implements Routing {}

    /** All of a task's rows go to one partition, and the partitions follow the order of the stage's tasks. */
    record ByTask(int tasks) implements Routing {}
}
