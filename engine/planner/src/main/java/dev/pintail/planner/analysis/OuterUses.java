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

    /** Takes a step whose uses are of a function's parameters, which no name shows. */
    <T> T apart(Supplier<T> step) {
        return collecting(new ArrayList<>(), step);
    }

    /** The uses in a subquery that has been resolved, with commas between them. */
    String in(int node) {
        return String.join(", ", bySubquery.getOrDefault(node, List.of()));
    }

    private <T> T collecting(List<String> uses, Supplier<T> step) {
        List<String> outerOwn = own;
        List<String> outerBelow = below;
        own = new ArrayList<>();
        below = new ArrayList<>();
        T result = step.get();
        uses.addAll(own);
        uses.addAll(below);
        own = outerOwn;
        below = outerBelow;
        return result;
    }
}
