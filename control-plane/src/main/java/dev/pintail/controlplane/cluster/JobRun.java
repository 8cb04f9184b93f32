package dev.pintail.controlplane.cluster;

import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.Offer;
import java.util.List;

/** An open job, as its driver sees it. One thread drives it; to cancel the job, interrupt that thread. */
public interface JobRun extends AutoCloseable {
    /** The executors that the job may have, smallest first. */
    List<Offer> offers();

    /** Queues a stage and returns at once. Every stage that it reads must have come out of {@link #awaitFinished}. */
    void submit(Stage stage);

    /**
     * Waits for the next submitted stage to finish. Each stage is returned once.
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
