package dev.pintail.scheduler.simulation;

import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ToExecutor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** What really happened to the data, under every leader: who read what, and what is in storage. */
final class Ledger {
    private record Run(Step step, int task, List<AttemptId> sources) {}

    private final Map<String, Step> stepsByName = new HashMap<>();
    private final Map<AttemptId, Run> runs = new HashMap<>();
    private final Set<AttemptId> spool = new HashSet<>();
    private final Map<String, AttemptId> files = new HashMap<>();
    private final Set<Step> committed = new HashSet<>();

    void plan(Step step) {
        stepsByName.put(step.name(), step);
    }

    /** An attempt must be new, and be told of every row of its input, once. */
    void start(ToExecutor.RunTask task) {
        Step step = stepsByName.get(task.fragment().sql());
        List<AttemptId> sources =
                task.upstream().stream().map(ToExecutor.Upstream::attempt).toList();
        World.require(
                runs.put(task.id(), new Run(step, task.id().task(), sources)) == null,
                "An attempt's id is used once",
                task.id());
        long expected = step.sources().stream()
                .mapToLong(source -> source.rowsIn(task.id().task()))
                .sum();
        World.require(
                task.upstream().stream().mapToLong(ToExecutor.Upstream::rows).sum() == expected,
                "A task reads each row once",
                task.id());
    }

    String spool(AttemptId output) {
        spool.add(output);
        return "spool/" + output;
    }

    Optional<String> spooled(AttemptId output) {
        return Optional.of(output).filter(spool::contains).map(this::spool);
    }

    void unspool(AttemptId output) {
        spool.remove(output);
    }

    String write(AttemptId attempt) {
        files.put(attempt.toString(), attempt);
        return attempt.toString();
    }

    /** Each output is committed once, with one file for each task, and all of them tell of one and the same run. */
    void commit(Map<Step, Product> outputs) {
        List<AttemptId> writers = new ArrayList<>();
        outputs.forEach((step, product) -> {
            World.require(committed.add(step), "An output is committed once", step.name());
            List<AttemptId> attempts = product.files().stream()
                    .map(file -> files.get(file.location()))
                    .toList();
            World.require(
                    attempts.stream()
                            .map(runs::get)
                            .filter(run -> run.step() == step)
                            .map(Run::task)
                            .toList()
                            .equals(IntStream.range(0, step.tasks()).boxed().toList()),
                    "An output has one file for each task",
                    attempts);
            writers.addAll(attempts);
        });
        requireOneHistory(writers);
    }

    /** However indirectly, they must not have been made from two runs of a task, where two runs may differ. */
    private void requireOneHistory(List<AttemptId> attempts) {
        Map<List<Object>, AttemptId> chosen = new HashMap<>();
        Set<AttemptId> seen = new HashSet<>(attempts);
        Deque<AttemptId> left = new ArrayDeque<>(attempts);
        while (!left.isEmpty()) {
            Run reader = runs.get(left.remove());
            for (AttemptId source : reader.sources()) {
                Run run = runs.get(source);
                if (!run.step().repeatable() || reader.step().goesByOrder()) {
                    AttemptId first = chosen.computeIfAbsent(List.of(run.step().name(), run.task()), _ -> source);
                    World.require(first.equals(source), "Two runs of a task are never mixed", List.of(first, source));
                }
                if (seen.add(source)) {
                    left.add(source);
                }
            }
        }
    }
}
