package dev.pintail.protocol.task;

import dev.pintail.protocol.stage.Fragment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns the orders for one executor into lines, leaving out what it has been told. Not thread-safe. */
public final class LineWriter {
    private final Map<StageKey, Fragment> fragments = new HashMap<>();
    private final Map<StageKey, Roster> rosters = new HashMap<>();

    /** The lines must all be sent, in this order. */
    public List<Line> write(ToExecutor order) {
        if (order instanceof ToExecutor.RunTask task) {
            return write(task);
        }
        if (order instanceof ToExecutor.ReleaseJob release) {
            fragments.keySet().removeIf(key -> key.job().equals(release.job()));
            rosters.keySet().removeIf(key -> key.job().equals(release.job()));
        }
        return List.of(new Line.Order(order));
    }

    private List<Line> write(ToExecutor.RunTask task) {
        AttemptId id = task.id();
        List<Line> lines = new ArrayList<>();
        if (!task.fragment().equals(fragments.put(new StageKey(id.job(), id.stage()), task.fragment()))) {
            lines.add(new Line.Work(id.job(), id.stage(), task.fragment()));
        }
        List<Line.Reading> readings = new ArrayList<>();
        for (ToExecutor.WideInput input : task.wide()) {
            Roster roster = input.roster();
            if (!roster.equals(rosters.put(new StageKey(id.job(), roster.stage()), roster))) {
                lines.add(roster);
            }
            readings.add(new Line.Reading(input.input(), roster.stage(), input.rows()));
        }
        lines.add(new Line.Task(
                id, task.slice(), task.upstream(), readings, task.lane(), task.cores(), task.memory(), task.secrets()));
        return lines;
    }
}
