package dev.pintail.benchmarks.programs;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.function.BiFunction;

/** A program that is written once for each engine. */
public enum Workload {
    WORDS("Word count", Programs::countWords, Input.TEXT),
    RECORDS("Map, filter and reduceByKey", Programs::reduceRecords, Input.SALES),
    JOIN("Keyed join", Programs::join, Input.RECENT_SALES, Input.CUSTOMERS),
    SORT("Sort", Programs::sort, Input.RECENT_SALES),
    DATAFRAME("A query as a DataFrame", Programs::queryAsDataFrame, Input.SALES, Input.CUSTOMERS),
    SQL("The same query as SQL", Programs::queryAsSql, Input.SALES, Input.CUSTOMERS),
    TASKS("Trivial tasks", (programs, data) -> programs.runTasks()),
    COLLECT("Collecting rows", Programs::collect, Input.RECENT_SALES);

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // A reference to a method, which holds no state.
    private final BiFunction<Programs, Path, Digest> program;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of cannot be changed.
    private final Set<Input> inputs;

    Workload(String title, BiFunction<Programs, Path, Digest> program, Input... inputs) {
        this.title = title;
        this.program = program;
        this.inputs = Set.of(inputs);
    }

    public String title() {
        return title;
    }

    public Set<Input> inputs() {
        return inputs;
    }

    Trial time(Programs programs, Path data) {
        long start = System.nanoTime();
        Digest answer = program.apply(programs, data);
        return new Trial(
                this, Duration.ofNanos(System.nanoTime() - start), this == SORT ? answer : answer.inAnyOrder());
    }
}
