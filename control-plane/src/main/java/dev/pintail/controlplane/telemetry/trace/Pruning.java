package dev.pintail.controlplane.telemetry.trace;

import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Chooses which steps of a large job stay in its trace. A step is kept only if its parent is. */
final class Pruning {
    private final Comparator<Step> slowestFirst;

    /** Steps that have not ended are timed up to now. */
    Pruning(Instant now) {
        slowestFirst = Comparator.comparing((Step step) -> step.time(now)).reversed();
    }

    /** At most this many steps below the root. Each level has an equal share, and the use of what others leave. */
    Set<Step> keep(Step root, int most) {
        Set<Step> kept = new HashSet<>();
        for (List<Step> parents = List.of(root); !parents.isEmpty(); ) {
            List<Step> level = childrenOf(parents);
            int room = most - kept.size();
            long deeper = level.stream().mapToLong(step -> step.size() - 1).sum();
            parents = choose(parents, (int) Math.max(room - deeper, room / Math.max(1, depth(level))));
            kept.addAll(parents);
        }
        return kept;
    }

    /** Failures come first, but take only half of the places until the slowest have theirs. */
    private List<Step> choose(List<Step> parents, int places) {
        List<Step> all = childrenOf(parents).stream().sorted(slowestFirst).toList();
        List<Step> troubled = all.stream().filter(Step::troubled).toList();
        List<Step> slowestOfEach = parents.stream()
                .flatMap(parent -> parent.children().stream().min(slowestFirst).stream())
                .sorted(slowestFirst)
                .toList();
        Set<Step> chosen = new LinkedHashSet<>(first(places / 2, troubled));
        chosen.addAll(first(places / 4, all));
        chosen.addAll(troubled);
        chosen.addAll(slowestOfEach);
        chosen.addAll(all);
        return first(places, chosen);
    }

    private static List<Step> first(int count, Collection<Step> steps) {
        return steps.stream().limit(count).toList();
    }

    private static List<Step> childrenOf(List<Step> parents) {
        return parents.stream().flatMap(parent -> parent.children().stream()).toList();
    }

    private static int depth(List<Step> level) {
        return level.isEmpty() ? 0 : 1 + depth(childrenOf(level));
    }
}
