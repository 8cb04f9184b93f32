package dev.pintail.protocol.task;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.pintail.protocol.secret.SecretValues;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.type.DataSize;
import java.util.List;

/** An order from the control plane. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface ToExecutor {
    /**
     * Starts an attempt, for whose lane the scheduler has set the cores and memory aside. Exactly one report answers it.
     *
     * @param upstream the outputs to read, of the stages that the fragment reads
     * @param wide the inputs that have too many outputs to be listed there
     * @param lane it begins once the earlier attempts with this number have ended
     * @param memory the kernel's limit
     * @param secrets those of its job, which are put in only as the order goes out on the executor's stream
     */
    record RunTask(
            AttemptId id,
            Fragment fragment,
            Slice slice,
            List<Upstream> upstream,
            List<WideInput> wide,
            long lane,
            int cores,
            DataSize memory,
            SecretValues secrets)
            implements ToExecutor {

        public RunTask withSecrets(SecretValues values) {
            return new RunTask(id, fragment, slice, upstream, wide, lane, cores, memory, values);
        }
    }

    /** Stops an attempt, which then reports that it was cancelled, unless it had ended. */
    record CancelTask(AttemptId id) implements ToExecutor {}

    /** Drops the shuffle output of a job that has ended. */
    record ReleaseJob(String job) implements ToExecutor {}

    /** Copies an attempt's shuffle output to storage. One report answers it, unless the job is released first. */
    record Spool(AttemptId id) implements ToExecutor {
        /** What the copy is called, in its job's folder. */
        public static String fileName(AttemptId id) {
            return id + ".shuffle";
        }
    }

    /** Shows that the control plane is there, and asks for a {@link FromExecutor.Pong}. One is sent each second. */
    record Ping(long number) implements ToExecutor {}

    /** Tells the executor to exit, with status 0. */
    record Dismiss() implements ToExecutor {}

    /**
     * One attempt's shuffle output, as one input of a task.
     *
     * @param input the position of that input in the fragment
     * @param address the Flight address of the executor that holds it, or the address at which it was spooled
     * @param rows how many rows the task's partitions of it hold
     */
    record Upstream(int input, AttemptId attempt, String address, long rows) {
        /** In place of the rows of an output of a {@link WideInput}, for which only the total is known. */
        public static final long UNCOUNTED = -1;
    }

    /**
     * An input for which a task asks every output of a stage.
     *
     * @param rows how many rows the task's partitions of them all hold
     */
    record WideInput(int input, Roster roster, long rows) {}
}
