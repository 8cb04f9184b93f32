package dev.pintail.scheduler;

import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.Offer;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The executors that a job wants, given its terms and the stages that it is running. */
final class Wants {
    /** A job that is being planned has no task, but an executor should be starting for it meanwhile. */
    private static final double LEAST_NEED = 0.01;

    private final Terms terms;
    private final Lineage lineage;

    /** The largest that its latest stages have called for or, if it is exact, that any has. */
    private Offer offer;

    Wants(Terms terms, Lineage lineage) {
        this.terms = terms;
        this.lineage = lineage;
        this.offer = terms.offers().getFirst();
    }

    boolean isExact() {
        return terms.isExact();
    }

    ExecutorSize largest() {
        return terms.largest();
    }

    /** The kind of executor that its next task is for. */
    Kind next() {
        return lineage.nextStage().map(this::kindFor).orElseGet(() -> kind(offer));
    }

    List<Executor> ofTenant(Collection<Executor> executors) {
        return executors.stream()
                .filter(executor -> executor.kind().tenant().equals(terms.tenant()))
                .toList();
    }

    /** Those of the ready executors on which its next task belongs. */
    List<Executor> eligible(List<Executor> ready) {
        Kind kind = next();
        if (!isExact()) {
            return ofTenant(ready).stream()
                    .filter(executor ->
                            !kind.size().memory().exceeds(executor.size().memory()))
                    .toList();
        }
        List<Executor> own = ready.stream()
                .filter(executor -> executor.kind().equals(kind))
                .limit(offer.executors())
                .toList();
        // Were the first to be ready given work, it could finish a small job before the others took part.
        return own.size() == offer.executors() ? own : List.of();
    }

    /** At least one, and largest first, since the tasks of the others can run on those too. */
    List<Need> needs() {
        if (isExact()) {
            return List.of(new Need(kind(offer), offer.executors(), true, "asks for exactly " + offer.executors()));
        }
        List<Need> needs = lineage.running()
                .map(stage -> stage.need(kindFor(stage)))
                .map(need -> new Need(need.kind(), Math.max(LEAST_NEED, need.executors()), false, need.reason()))
                .sorted(Comparator.comparingLong(
                        need -> -need.kind().size().memory().bytes()))
                .toList();
        return needs.isEmpty() ? List.of(new Need(kind(offer), LEAST_NEED, false, "is being planned")) : needs;
    }

    /** Takes in the demands of the stages that are now running. */
    void review() {
        offer = Stream.concat(
                        lineage.running().map(stage -> terms.offerFor(stage.demand())),
                        isExact() ? Stream.of(offer) : Stream.empty())
                .max(Comparator.comparing(needed -> needed.size().memory()))
                .orElse(offer);
    }

    private Kind kindFor(StageRun stage) {
        return kind(isExact() ? offer : terms.offerFor(stage.demand()));
    }

    private Kind kind(Offer chosen) {
        return new Kind(terms.tenant(), chosen.size());
    }
}
