package dev.pintail.scheduler;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Stage;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A job's stages, and what must run again when output is lost. A second run of a task may not give the rows of its
 * first, so whatever was made from a stage is thrown away when any part of that stage is made again.
 */
final class Lineage {
    private final String job;
    private final LocalityPolicy locality;
    private final Context context;
    /** Each comes after those that it reads. */
    private final Map<Integer, StageRun> stages = new LinkedHashMap<>();

    Lineage(String job, LocalityPolicy locality, Context context) {
        this.job = job;
        this.locality = locality;
        this.context = context;
    }

    Collection<StageRun> stages() {
        return stages.values();
    }

    /** Throws a {@link PintailException} if the stage is malformed. */
    void add(Stage stage) {
        stages.put(stage.id(), new StageRun(job, stage, ShuffleInputs.resolve(stage, stages), context));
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

    /**
     * Runs again what waiting tasks need and is lost, and lets each stage go on whose inputs are whole. An attempt that
     * is already running is left to its luck, since it may have read all that it needs.
     *
     * @throws PintailException if something that was made from a lost stage can no longer be taken back
     */
    void settle() {
        stages().stream()
                .filter(stage -> stage.waitingTasks() > 0 && !hasInputs(stage))
                .forEach(StageRun::block);
        for (Optional<StageRun> lost = neededAndLost(); lost.isPresent(); lost = neededAndLost()) {
            revive(lost.get());
        }
        for (StageRun stage : stages()) {
            if (stage.state() instanceof StageState.Blocked && hasInputs(stage)) {
                stage.unblock(locality);
            }
        }
    }

    private void revive(StageRun lost) {
        lost.block();
        Failure reason = new Failure(
                ErrorCode.SHUFFLE_LOST, "It was made from stage " + lost.id() + ", which is being run again");
        Set<Integer> changed = new HashSet<>(Set.of(lost.id()));
        for (StageRun stage : stages()) {
            if (stage.inputs().stream().anyMatch(changed::contains)) {
                changed.add(stage.id());
                outdate(stage, lost, reason);
            }
        }
    }

    private Optional<StageRun> neededAndLost() {
        return stages().stream()
                .filter(stage -> stage.state() instanceof StageState.Blocked)
                .flatMap(this::inputs)
                .filter(input -> input.state() instanceof StageState.Lost)
                .findFirst();
    }

    private void outdate(StageRun stage, StageRun lost, Failure reason) {
        if (stage.isAnnounced() && stage.destination() instanceof Output.Answer) {
            // It was a sample, which decides how rows are divided but not what they are.
            return;
        }
        if (stage.isAnnounced() && !(stage.destination() instanceof Output.Shuffle)) {
            throw new PintailException(
                    ErrorCode.SHUFFLE_LOST,
                    ("Output of stage %s was lost after stage %s had written one of the job's outputs from it."
                                    + " The others might not agree with that one, so the job must be run again")
                            .formatted(lost.id(), stage.id()));
        }
        stage.attempts().forEach(attempt -> attempt.executor().cancel(attempt.id()));
        stage.discarded(stage.output().removeAll(), reason);
        if (stage.state() instanceof StageState.Running) {
            stage.block();
        }
    }

    private Stream<StageRun> inputs(StageRun stage) {
        return stage.inputs().stream().map(id -> find(id).orElseThrow());
    }
}
