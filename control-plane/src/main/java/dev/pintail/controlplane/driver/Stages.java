package dev.pintail.controlplane.driver;

import dev.pintail.controlplane.cluster.FinishedStage;
import dev.pintail.controlplane.cluster.JobRun;
import dev.pintail.controlplane.job.Progress;
import dev.pintail.planner.StagePlanner;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Stage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a query's stages, each as soon as the planner hands it out. */
record Stages(StagePlanner planner, Planning planning, JobRun run, Progress progress) {
    /** Returns what the last stage wrote to the output. However it ends, every task has stopped by then. */
    Product runTo(Output output) throws Exception {
        try (run) {
            return progress.stoppable(() -> runAll(output));
        }
    }

    private Product runAll(Output output) throws InterruptedException {
        Map<Integer, Output> running = new HashMap<>();
        List<Stage> ready = planning.call(() -> planner.start(output));
        while (true) {
            for (Stage stage : ready) {
                running.put(stage.id(), stage.fragment().output());
                run.submit(stage);
            }
            if (running.isEmpty()) {
                throw new IllegalStateException("The plan has no stage that writes the job's output");
            }
            FinishedStage finished = run.awaitFinished();
            if (output.equals(running.remove(finished.id()))) {
                return finished.product();
            }
            ready = planning.call(() -> planner.finished(finished.id(), finished.product()));
        }
    }
}
