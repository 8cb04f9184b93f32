package dev.pintail.controlplane.telemetry.metrics;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import org.jspecify.annotations.Nullable;

/** How a job or an attempt ended, in few enough ways for a label. */
enum Ending {
    SUCCEEDED,
    CANCELLED,
    USER_ERROR,
    OUT_OF_MEMORY,
    /** Of any other resource, time included. */
    OUT_OF_RESOURCES,
    SYSTEM_ERROR;

    static Ending of(@Nullable Failure failure) {
        if (failure == null) {
            return SUCCEEDED;
        }
        return switch (failure.code().fault()) {
            case USER -> failure.code() == ErrorCode.CANCELLED ? CANCELLED : USER_ERROR;
            case RESOURCES -> failure.code() == ErrorCode.OUT_OF_MEMORY ? OUT_OF_MEMORY : OUT_OF_RESOURCES;
            case SYSTEM -> SYSTEM_ERROR;
        };
    }
}
