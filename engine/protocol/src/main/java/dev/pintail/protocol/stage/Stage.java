package dev.pintail.protocol.stage;

import java.util.List;

/**
 * A fragment and the tasks that run it. Every stage that it reads has finished.
 *
 * @param id unique within the job
 * @param description a line for people, such as {@code scan lineitem, filter, aggregate}
 * @param tasks at least one
 * @param repeatable whether a task is sure to give the same rows again, in some order, from the same rows of input
 */
public record Stage(
        int id,
        String description,
        Fragment fragment,
        List<Slice> tasks,
        Demand demand,
        boolean repeatable,
        Outline outline) {
    /** A stage that no user wrote. */
    public Stage(int id, String description, Fragment fragment, List<Slice> tasks, Demand demand) {
        this(id, description, fragment, tasks, demand, false, Outline.NONE);
    }

    public Stage withDemand(Demand other) {
        return new Stage(id, description, fragment, tasks, other, repeatable, outline);
    }
}
