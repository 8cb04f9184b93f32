package dev.pintail.protocol.task;

import dev.pintail.protocol.stage.Fragment;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Turns the lines of one {@link LineWriter} back into orders. Not thread-safe. */
public final class LineReader {
    private final Map<StageKey, Fragment> fragments = new HashMap<>();
    private final Map<StageKey, Roster> rosters = new HashMap<>();

    /** The order that this line completes, if it does. */
    public Optional<ToExecutor> read(Line line) {
        if (line instanceof Line.Task task) {
            return Optional.of(complete(task));
        }
        if (line instanceof Line.Work work) {
            fragments.put(new StageKey(work.job(), work.stage()), work.fragment());
            return Optional.empty();
        }
        if (line instanceof Roster roster) {
            rosters.put(new StageKey(roster.job(), roster.stage()), roster);
            return Optional.empty();
        }
        ToExecutor order = ((Line.Order) line).order();
        if (order instanceof ToExecutor.ReleaseJob release) {
            fragments.keySet().removeIf(key -> key.job().equals(release.job()));
            rosters.keySet().removeIf(key -> key.job().equals(release.job()));
        }
        return Optional.of(order);
    }

    private ToExecutor complete(Line.Task task) {
        AttemptId id = task.id();
        return new ToExecutor.RunTask(
                id,
                Objects.requireNonNull(fragments.get(new StageKey(id.job(), id.stage()))),
                task.slice(),
                task.upstream(),
                task.wide().stream()
                        .map(reading -> new ToExecutor.WideInput(
                                reading.input(),
                                Objects.requireNonNull(rosters.get(new StageKey(id.job(), reading.stage()))),
                                reading.rows()))
                        .toList(),
                task.lane(),
                task.cores(),
                task.memory(),
                task.secrets());
    }
}
