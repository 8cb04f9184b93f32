package dev.pintail.scheduler.simulation;

import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.Tally;
import dev.pintail.scheduler.Command;
import dev.pintail.scheduler.Event;
import dev.pintail.scheduler.Legacy;
import dev.pintail.scheduler.Stages;
import dev.pintail.scheduler.Win;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** An accepted job: what is stored of it, and the driver that it has under the present leader. */
final class SimulatedJob {
    private final String id;
    private final String tenant;
    private final JobSettings settings;
    private final World world;
    private final Ledger ledger;
    private final List<Step> plan;
    private final Map<Step, List<Win>> journal = new HashMap<>();
    private int runs;
    private String outcome = "";
    private boolean ended;
    private Driver driver;

    SimulatedJob(String id, String tenant, World world, Ledger ledger) {
        this.id = id;
        this.tenant = tenant;
        this.settings = new JobSettings(null, world.oneIn(2) ? null : world.between(1, 3), null, null);
        this.world = world;
        this.ledger = ledger;
        this.plan = Step.plan(id, world);
        plan.forEach(ledger::plan);
    }

    String tenant() {
        return tenant;
    }

    /** How the job ended: succeeded, cancelled, or the code of its failure. */
    String outcome() {
        World.require(ended, "Every job ends", id);
        return outcome;
    }

    boolean isUnderWay() {
        return runs > 0 && !ended;
    }

    /** Starts it, or goes on with it under a new leader. */
    void run(Leader leader) {
        driver = new Driver(leader);
        outcome = outcome.equals("cancelled") ? outcome : "";
        leader.tell(new Event.OpenJob(id, leader.terms(tenant, settings), runs++));
        world.soon(outcome.isEmpty() ? driver::submitWhatIsReady : driver::close);
    }

    void cancel() {
        if (isUnderWay() && outcome.isEmpty()) {
            driver.end("cancelled");
        }
    }

    void hear(Command.ToDriver news) {
        World.require(!ended, "Nothing follows the last word on a job", news);
        driver.hear(news);
    }

    /** Submits each stage once its sources have finished, in an order and with ids of its own. */
    private final class Driver {
        private final Leader leader;
        private final List<Step> submitted = new ArrayList<>();
        private final Map<Step, Product> products = new LinkedHashMap<>();

        Driver(Leader leader) {
            this.leader = leader;
        }

        void hear(Command.ToDriver news) {
            switch (news) {
                case Command.StageChanged changed -> check(changed.status());
                case Command.AttemptChanged(String _, AttemptStatus attempt) ->
                    World.require(
                            attempt.failure() == null || !world.isLucky() || !outcome.isEmpty(),
                            "No attempt fails without a cause",
                            attempt);
                case Command.TaskWon won -> remember(submitted.get(won.stage()), won.win());
                case Command.StageFinished finished -> finished(submitted.get(finished.stage()), finished.product());
                case Command.StageUndone undone ->
                    World.require(
                            products.remove(submitted.get(undone.stage())) != null,
                            "Only a finished stage is undone",
                            undone);
                case Command.JobFailed failed ->
                    world.soon(() -> end(failed.failure().code().name()));
                case Command.JobClosed _ -> commit();
                case Command.ExecutorStarted _, Command.Waiting _, Command.Printed _ -> {}
            }
        }

        void submitWhatIsReady() {
            if (driver != this || !outcome.isEmpty()) {
                return;
            }
            if (products.size() == plan.size()) {
                end("succeeded");
                return;
            }
            List<Step> ready = plan.stream()
                    .filter(step ->
                            !submitted.contains(step) && products.keySet().containsAll(step.sources()))
                    .toList();
            if (!ready.isEmpty()) {
                Step step = world.pick(ready);
                Stage stage = step.stage(
                        submitted.size(),
                        step.sources().stream().map(submitted::indexOf).toList());
                submitted.add(step);
                leader.tell(new Event.SubmitStage(id, stage, legacy(step)));
                world.soon(this::submitWhatIsReady);
            }
        }

        void end(String how) {
            if (driver == this && outcome.isEmpty()) {
                outcome = how;
                close();
            }
        }

        void close() {
            leader.tell(new Event.CloseJob(id));
        }

        private List<Legacy> legacy(Step step) {
            return journal.getOrDefault(step, List.of()).stream()
                    .map(win -> new Legacy(win, ledger.spooled(win.attempt().id())))
                    .toList();
        }

        /** Any write to the journal may be the one that a crash or an outage prevents. */
        private void remember(Step step, Win win) {
            if (!world.mishap(0.03)) {
                journal.computeIfAbsent(step, _ -> new ArrayList<>()).add(win);
            }
        }

        /** Whatever was retried, doubled or lost on the way, each task that has finished has counted once. */
        private void check(StageStatus status) {
            World.require(
                    status.runningTasks() <= status.tasks() - status.finishedTasks(),
                    "A finished task does not run",
                    status);
            Tally tally = status.metrics().accumulators().getOrDefault("tasks", new Tally(0, 0, 0));
            World.require(tally.count() == status.finishedTasks(), "An accumulator counts each task once", status);
        }

        private void finished(Step step, Product product) {
            World.require(products.put(step, product) == null, "A stage finishes once", step.name());
            if (step.output() instanceof Output.Shuffle) {
                World.require(
                        product.equals(Stages.shuffled(IntStream.range(0, Step.PARTITIONS)
                                .mapToLong(step::rowsIn)
                                .toArray())),
                        "A shuffle has each row once",
                        step.name());
            }
            world.soon(this::submitWhatIsReady);
        }

        private void commit() {
            ended = true;
            if (outcome.equals("succeeded")) {
                products.keySet().removeIf(step -> step.output() instanceof Output.Shuffle);
                ledger.commit(products);
            }
        }
    }
}
