package dev.pintail.planner.kernel;

import java.util.List;

/** A leaf that a task is handed as an input, and that knows the digits of its columns. */
public interface FragmentInput {
    List<Integer> digits();
}
