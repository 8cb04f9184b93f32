package dev.pintail.protocol.task;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.Product;
import java.util.List;

/** A report from an executor. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface FromExecutor {
    /** The first message: the executor takes tasks, and serves shuffles at this Flight address. */
    record Ready(String executor, String address) implements FromExecutor {}

    /** Whole lines that users' code printed, sent before the attempt's report. */
    record TaskPrinted(AttemptId id, String text) implements FromExecutor {}

    /** An attempt's output is whole. */
    record TaskSucceeded(AttemptId id, Product product, Metrics metrics, List<Activity> activities)
            implements FromExecutor {
        public TaskSucceeded(AttemptId id, Product product, Metrics metrics) {
            this(id, product, metrics, List.of());
        }
    }

    /**
     * An attempt has ended and left nothing behind.
     *
     * @param unreadable the shuffle outputs that it could not read
     */
    record TaskFailed(AttemptId id, Failure failure, List<Activity> activities, List<AttemptId> unreadable)
            implements FromExecutor {
        public TaskFailed(AttemptId id, Failure failure) {
            this(id, failure, List.of(), List.of());
        }
    }

    /**
     * The answer to a ping.
     *
     * @param busyWith the attempts, running or being spooled, on which it has yet to report
     */
    record Pong(long number, List<AttemptId> busyWith) implements FromExecutor {}

    /** It has been told to terminate. It goes on obeying until it is dismissed, so that it can be drained. */
    record Leaving() implements FromExecutor {}

    /** An attempt's shuffle output is whole in storage, at this address. The executor still serves it too. */
    record Spooled(AttemptId id, String address) implements FromExecutor {}

    /** An attempt's shuffle output could not be put in storage. */
    record SpoolFailed(AttemptId id, Failure failure) implements FromExecutor {}
}
