package dev.pintail.controlplane.insight;

import dev.pintail.controlplane.text.Excerpts;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.job.StageDetail;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job's SQL, if it has any, cut to the sizes that its record holds. The whole of it stays with the request. */
final class JobText {
    /** In characters, as is the next. */
    private static final int LONGEST_SQL = 100_000;

    private static final int LONGEST_LINE = 500;
    private static final int MOST_LINES_PER_STAGE = 200;

    private static final Comparator<Origin> IN_ORDER = Comparator.comparing(
                    Origin::file, Comparator.nullsFirst(Comparator.<String>naturalOrder()))
            .thenComparingInt(Origin::line);

    private final @Nullable String sql;
    private final List<String> lines;

    JobText(@Nullable String sql) {
        this.sql = sql == null ? null : Excerpts.head(sql, LONGEST_SQL);
        // The parser counts lines by line feeds alone.
        this.lines = this.sql == null ? List.of() : List.of(this.sql.split("\n", -1));
    }

    @Nullable
    String shown() {
        return sql;
    }

    /** Each line that has one of the origins, once. */
    List<StageDetail.SourceLine> linesAt(List<Origin> origins) {
        return origins.stream()
                .sorted(IN_ORDER)
                .map(origin -> new Origin(origin.file(), origin.line(), 0))
                .distinct()
                .limit(MOST_LINES_PER_STAGE)
                .map(origin -> new StageDetail.SourceLine(origin.file(), origin.line(), textAt(origin)))
                .toList();
    }

    private @Nullable String textAt(Origin origin) {
        return origin.file() != null || origin.line() < 1 || origin.line() > lines.size()
                ? null
                : Excerpts.head(lines.get(origin.line() - 1).stripTrailing(), LONGEST_LINE);
    }
}
