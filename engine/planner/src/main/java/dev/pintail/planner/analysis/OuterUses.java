package dev.pintail.planner.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Notes each use of an enclosing query's column, since Spark names a subquery by them: an operator's, then its inputs'. */
final class OuterUses {
    private final Map<Integer, List<String>> bySubquery = new HashMap<>();
    private List<String> own = new ArrayList<>();
    private List<String> below = new ArrayList<>();

    void note(String column) {
        own.add(column);
    }

    Relation intoOperator(Supplier<Relation> step) {
        return collecting(below, step);
    }

    Relation intoSubquery(int node, Supplier<Relation> step) {
        List<String> uses = new ArrayList<>();
        bySubquery.put(node, uses);
        return collecting(uses, step);
    }

    /** The uses in a subquery that has been resolved, with commas between them. */
    String in(int node) {
        return String.join(", ", bySubquery.getOrDefault(node, List.of()));
    }

    private Relation collecting(List<String> uses, Supplier<Relation> step) {
        List<String> outerOwn = own;
        List<String> outerBelow = below;
        own = new ArrayList<>();
        below = new ArrayList<>();
        Relation relation = step.get();
        uses.addAll(own);
        uses.addAll(below);
        own = outerOwn;
        below = outerBelow;
        return relation;
    }
}
