package dev.pintail.protocol.stage;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.pintail.protocol.table.Split;
import java.util.List;

/** What one task reads of one input. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface Portion {
    /** Parts of a table. */
    record Splits(List<Split> splits) implements Portion {}

    /**
     * The partitions from {@code from} up to but not including {@code to}, of some tasks of a stage. Its tasks are dealt out
     * in turn among so many pieces, of which this is one, counting from zero.
     */
    record Partitions(int from, int to, int piece, int pieces) implements Portion {
        /** Of every task. */
        public Partitions(int from, int to) {
            this(from, to, 0, 1);
        }

        /** Whether what this task of the stage wrote is to be read. */
        public boolean includes(int task) {
            return task % pieces == piece;
        }
    }

    /** Whatever follows from the task's portions of other inputs. */
    record Derived() implements Portion {}
}
