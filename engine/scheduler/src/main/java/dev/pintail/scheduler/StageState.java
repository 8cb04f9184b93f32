package dev.pintail.scheduler;

/** Where a submitted stage stands. */
sealed interface StageState {
    /** It has tasks to run, once the stages that it reads are whole. */
    record Blocked() implements StageState {}

    /** The queue holds its tasks that have neither a winner nor a running attempt. */
    record Running(TaskQueue waiting) implements StageState {}

    /** Every task has a winner, so later stages can read it. */
    record Finished() implements StageState {}

    /** It had finished, but some of its output is gone. That is made again only if a stage needs it. */
    record Lost() implements StageState {}
}
