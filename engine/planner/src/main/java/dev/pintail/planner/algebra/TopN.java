package dev.pintail.planner.algebra;

import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;

/** Joins a limit to the sort below it, so that no more is sorted than is kept. */
public final class TopN {
    private TopN() {}

    public static RelNode merge(RelNode plan) {
        RelNode merged = Relations.mapInputs(plan, TopN::merge);
        return merged instanceof Ordered limit && limit.keys().isEmpty() ? limit(limit.getInput(), limit) : merged;
    }

    private static RelNode limit(RelNode input, Ordered limit) {
        return switch (input) {
            case Project project -> Relations.project(limit(project.getInput(), limit), project.getProjects());
            case Ordered sort
            when !sort.limits() ->
                new Ordered(sort.getInput(), sort.keys(), limit.offset(), limit.count())
                        .at(Stream.concat(sort.origins().stream(), limit.origins().stream())
                                .toList());
            default -> Relations.withInputs(limit, List.of(input));
        };
    }
}
