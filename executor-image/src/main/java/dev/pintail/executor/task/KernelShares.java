package dev.pintail.executor.task;

import dev.pintail.protocol.type.DataSize;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Divides a task's kernel memory among its queries. A limit is a ceiling and sets nothing aside, so a query that only
 * passes rows on may have all of it, and will use little. Those that hold rows divide what that leaves.
 */
final class KernelShares {
    /** Such a word in a user's string makes a query seem to hold rows, which costs the others only some memory. */
    private static final Pattern HOLDS_ROWS = Pattern.compile(
            "\\b(?:ORDER BY|GROUP BY|JOIN|(?<!row_number\\(\\) )OVER|DISTINCT|MATERIALIZED|INTERSECT|EXCEPT|UNION(?! ALL)|USING SAMPLE)\\b");

    private static final DataSize PASSING = DataSize.ofMebibytes(16);
    private static final double MOST_FOR_PASSING = 0.25;

    private final DataSize memory;
    private final DataSize holderShare;

    KernelShares(DataSize memory, List<String> queries) {
        long holders = queries.stream().filter(HOLDS_ROWS.asPredicate()).count();
        DataSize passing = Collections.min(
                List.of(PASSING.times(queries.size() - (double) holders), memory.times(MOST_FOR_PASSING)));
        this.memory = memory;
        this.holderShare = memory.minus(passing).times(1.0 / Math.max(1, holders));
    }

    DataSize of(String query) {
        return HOLDS_ROWS.matcher(query).find() ? holderShare : memory;
    }
}
