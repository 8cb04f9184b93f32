package dev.pintail.scheduler;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;

/** Where a submitted stage stands. It runs, then is finished, and may then be lost. */
sealed interface StageState permits RunningStage, StageState.Finished, StageState.Lost {
    /** The state once an executor has exited, taking with it the shuffle output that it held. */
    StageState without(Executor executor, Failure reason);

    /** Later stages can read its shuffle. */
    record Finished(Shuffle shuffle) implements StageState {
        @Override
        public StageState without(Executor executor, Failure reason) {
            if (!shuffle.isHeldBy(executor)) {
                return this;
            }
            // Running the job again would exhaust the heap again, so that cause is not hidden behind the loss.
            if (reason.code() == ErrorCode.OUT_OF_MEMORY) {
                return new Lost(reason);
            }
            return new Lost(new Failure(
                    ErrorCode.SHUFFLE_LOST,
                    "Output of stage %s was lost with its executor, so the job must be run again. %s"
                            .formatted(shuffle.stage(), reason.message())));
        }
    }

    /** Part of its shuffle is gone. The job fails only if a stage still needs it. */
    record Lost(Failure failure) implements StageState {
        @Override
        public StageState without(Executor executor, Failure reason) {
            return this;
        }
    }
}
