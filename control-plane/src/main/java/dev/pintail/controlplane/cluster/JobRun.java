package dev.pintail.controlplane.cluster;

import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.Offer;
import dev.pintail.scheduler.Legacy;
import java.util.List;

/** An open job, as its driver sees it. One thread drives it; to cancel the job, interrupt that thread. */
public interface JobRun extends AutoCloseable {
    /** The executors that the job may have, smallest first. */
    List<Offer> offers();

    /** Queues a stage and returns at once. Every stage that it reads must have come out of {@link #awaitFinished}. */
    default void submit(Stage stage) {
        submit(stage, List.of());
    }

    /** The same, with what earlier leaders achieved at that stage. */
    void submit(Stage stage, List<Legacy> legacy);

    /** Whether a stage that wrote one of the job's outputs, and has been returned, is being run and will be returned again. */
    boolean isRedoing();

    /**
     * Waits for the next submitted stage to finish. Each stage is returned once, but see {@link #isRedoing}.
     *
     * @throws PintailException with the job's failure, at this call and every later one. The code is {@code CANCELLED}
     *     if the user interrupted the executors or the service is shutting down
     */
    FinishedStage awaitFinished() throws InterruptedException;

    /**
     * Cancels the attempts that are running, waits until all have stopped, and releases the job's shuffles. Afterwards
     * nothing writes for the job and no progress is reported. An interrupt does not cut the wait short, and stays set.
     * Closing again does nothing.
     */
    @Override
    void close();
}
