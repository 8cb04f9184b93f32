package dev.pintail.protocol.stage;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.pintail.protocol.table.Split;
import java.util.List;

/** What one task reads of one input. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface Portion {
    /** Parts of a table. */
    record Splits(List<Split> splits) implements Portion {}

    /** The partitions from {@code from} up to but not including {@code to}, of every task of a stage. */
    record Partitions(int from, int to) implements Portion {}

    /** Whatever follows from the task's portions of other inputs. */
    record Derived() implements Portion {}
}
