package dev.pintail.e2e.random;

import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.answers.Recording;
import dev.pintail.e2e.answers.Tolerance;
import dev.pintail.e2e.product.Jobs;
import java.util.Map;

/**
 * Runs random queries on a service.
 *
 * @param tables as {@link RandomTable#write} gives them
 */
public record RandomRun(Jobs jobs, Map<String, String> tables) {
    public Answer answer(long seed, int executors) {
        return jobs.answer(jobs.run(Query.of(RandomQuery.of(seed), tables), Jobs.executors(executors)));
    }

    /** Any engine's answer to the seed's query, in the form in which two right ones are equal. */
    public static Recording recording(long seed, Answer answer) {
        return Recording.of(
                String.valueOf(seed), Query.of(RandomQuery.of(seed), Map.of()), Tolerance.roundingDoubles(answer));
    }
}
