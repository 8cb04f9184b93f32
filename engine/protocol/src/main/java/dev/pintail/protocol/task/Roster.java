package dev.pintail.protocol.task;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Where all the shuffle output of a stage is. Every reader of a wide shuffle needs the same one, so an executor is sent it once.
 *
 * @param places for each task, the position among the addresses of its output, or {@link #NOWHERE} if it has no rows
 * @param attempts for each task, the number of its winning attempt
 */
public record Roster(String job, int stage, List<String> addresses, List<Integer> places, List<Integer> attempts)
        implements Line {
    public static final int NOWHERE = -1;

    /** The outputs in task order, as the input at this position. */
    public List<ToExecutor.Upstream> upstream(int input) {
        return IntStream.range(0, places.size())
                .filter(task -> places.get(task) != NOWHERE)
                .mapToObj(task -> new ToExecutor.Upstream(
                        input,
                        new AttemptId(job, stage, task, attempts.get(task)),
                        addresses.get(places.get(task)),
                        ToExecutor.Upstream.UNCOUNTED))
                .toList();
    }
}
