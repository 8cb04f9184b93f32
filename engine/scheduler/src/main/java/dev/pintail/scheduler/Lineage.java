package dev.pintail.scheduler;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.AttemptId;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A job's stages, and what must run again when output is lost. Only lost tasks are run again, and only when a waiting
 * task needs them. If that may give other rows than before, whatever was made from the old ones is thrown away.
 */
final class Lineage {
    private final AttemptIds ids;
    private final String tenant;
    private final LocalityPolicy locality;
    private final Context context;

    /** Each comes after those that it reads. */
    private final Map<Integer, StageRun> stages = new LinkedHashMap<>();

    Lineage(AttemptIds ids, String tenant, LocalityPolicy locality, Context context) {
        this.tenant = tenant;
        this.ids = ids;
        this.locality = locality;
        this.context = context;
    }

    Collection<StageRun> stages() {
        return stages.values();
    }

    Stream<StageRun> running() {
        return stages().stream().filter(stage -> stage.state() instanceof StageState.Running);
    }

    /** The oldest stage that has a task waiting. */
    Optional<StageRun> nextStage() {
        return running().filter(stage -> stage.waitingTasks() > 0).findFirst();
    }

    /** Throws a {@link PintailException} if the stage is malformed. */
    void add(Stage stage, List<Legacy> legacy) {
        StageRun run = new StageRun(ids, stage, ShuffleInputs.resolve(stage, stages), context);
        stages.put(stage.id(), run);
        run.inherit(legacy);
    }

    Optional<StageRun> find(int stage) {
        return Optional.ofNullable(stages.get(stage));
    }

    boolean hasInputs(StageRun stage) {
        return inputs(stage).allMatch(input -> input.state() instanceof StageState.Finished);
    }

    /** Writes off the output that only this executor had. */
    void lose(Executor executor) {
        Failure reason = new Failure(ErrorCode.SHUFFLE_LOST, "Its output was lost with " + executor.id());
        stages().forEach(stage -> stage.discarded(stage.output().removeHeldBy(executor), reason));
    }

    /** Writes off outputs that a stage could not read, and returns the most faults that one of their tasks has now had. */
    OptionalInt loseInputs(StageRun reader, Set<AttemptId> outputs, Failure reason) {
        IntStream.Builder faults = IntStream.builder();
        inputs(reader).forEach(input -> {
            List<Winner> lost = input.output().remove(outputs);
            lost.forEach(winner -> faults.add(input.countFault(winner.id())));
            input.discarded(lost, reason);
        });
        return faults.build().max();
    }

    /**
     * Runs again what waiting tasks need and is lost, and lets each stage go on whose inputs are whole. An attempt that
     * is already running is left to its luck, since it may have read all that it needs.
     */
    void settle() {
        blockStagesWithoutInputs();
        for (Optional<StageRun> lost = neededAndLost(); lost.isPresent(); lost = neededAndLost()) {
            revive(lost.get());
        }
        for (StageRun stage : stages()) {
            if (stage.state() instanceof StageState.Blocked && hasInputs(stage)) {
                stage.unblock((slice, shuffles) -> locality.nearest(tenant, slice, shuffles));
            }
        }
    }

    private void revive(StageRun lost) {
        lost.block();
        lost.output().reopen();
        Failure reason = new Failure(
                ErrorCode.SHUFFLE_LOST, "It was made from stage " + lost.id() + ", which is being run again");
        stages().forEach(stage -> stage.discardIfOutdated(reason));
        blockStagesWithoutInputs();
    }

    private void blockStagesWithoutInputs() {
        stages().stream()
                .filter(stage -> stage.waitingTasks() > 0 && !hasInputs(stage))
                .forEach(StageRun::block);
    }

    private Optional<StageRun> neededAndLost() {
        return stages().stream()
                .filter(stage -> stage.state() instanceof StageState.Blocked)
                .flatMap(this::inputs)
                .filter(input -> input.state() instanceof StageState.Lost)
                .findFirst();
    }

    private Stream<StageRun> inputs(StageRun stage) {
        return stage.inputs().stream().map(id -> find(id).orElseThrow());
    }
}
