package dev.pintail.controlplane.driver;

import dev.pintail.protocol.stage.Stage;
import dev.pintail.scheduler.Legacy;
import dev.pintail.scheduler.Win;
import java.util.List;

/**
 * Carries a job's finished tasks from one leader to the next. The next plans the job afresh, and is given the wins at
 * each stage that comes out the same. The scheduler checks what each was made from, so any of them may be missing.
 */
public interface Journal extends AutoCloseable {
    Journal NONE = new Journal() {};

    /** What earlier runs achieved at a stage, oldest first. Every stage that it reads must have been asked about. */
    default List<Legacy> legacy(Stage stage) throws InterruptedException {
        return List.of();
    }

    /** Notes a win, without blocking. */
    default void won(int stage, Win win) {}

    /** Afterwards it writes nothing. */
    @Override
    default void close() {}
}
