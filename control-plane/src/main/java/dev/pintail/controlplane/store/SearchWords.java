package dev.pintail.controlplane.store;

import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobStatus;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How jobs are found by their text. Case is folded here, since the two databases fold it differently. */
final class SearchWords {
    /** Matches a row of {@code job_records} against a {@link #pattern}. */
    static final String CONDITION = "words LIKE ? ESCAPE '!'";

    /** A search reads this much of every job's SQL, which keeps it quick however long the statements are. */
    private static final int SEARCHED_SQL = 4000;

    private static final Pattern SPACE = Pattern.compile("[\\s\\x00]+");

    private SearchWords() {}

    static String of(JobStatus job, JobRequest request) {
        String sql = request.statement().orElse("");
        return Stream.of(
                        job.id(),
                        job.name(),
                        job.submitter().toString(),
                        job.submitter().identity(),
                        sql.substring(0, Math.min(sql.length(), SEARCHED_SQL)))
                .map(SearchWords::fold)
                .collect(Collectors.joining("\n"));
    }

    static String pattern(String search) {
        return "%" + fold(search).replaceAll("[!%_]", "!$0") + "%";
    }

    /** PostgreSQL cannot hold a NUL, so that counts as a space. */
    private static String fold(String text) {
        return SPACE.matcher(text).replaceAll(" ").toLowerCase(Locale.ROOT);
    }
}
