package dev.pintail.protocol.task;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.Product;

/** A report from an executor. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface FromExecutor {
    /** The first message: the executor takes tasks, and serves shuffles at this Flight address. */
    record Ready(String executor, String address) implements FromExecutor {}

    /** Whole lines that users' code printed, sent before the attempt's report. */
    record TaskPrinted(AttemptId id, String text) implements FromExecutor {}

    /** An attempt's output is whole. */
    record TaskSucceeded(AttemptId id, Product product, Metrics metrics) implements FromExecutor {}

    /** An attempt has ended and left nothing behind. */
    record TaskFailed(AttemptId id, Failure failure) implements FromExecutor {}
}
