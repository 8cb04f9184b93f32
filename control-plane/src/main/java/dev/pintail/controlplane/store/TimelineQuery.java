package dev.pintail.controlplane.store;

import dev.pintail.protocol.job.Timeline;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** Has the database merge a job's attempts into bars, so that only the bars leave it. */
record TimelineQuery(Database database, String job, Instant start, Instant end) {
    Timeline run() {
        Map<String, SortedMap<Integer, List<Timeline.Bar>>> executors = new LinkedHashMap<>();
        for (PlacedBar placed : bars()) {
            executors
                    .computeIfAbsent(placed.executor(), _ -> new TreeMap<>())
                    .computeIfAbsent(placed.slot(), _ -> new ArrayList<>())
                    .add(placed.bar());
        }
        List<Timeline.Lane> lanes = new ArrayList<>();
        executors.forEach((executor, slots) ->
                slots.forEach((slot, bars) -> lanes.add(new Timeline.Lane(executor, slot, List.copyOf(bars)))));
        return new Timeline(start, end, List.copyOf(lanes));
    }

    private List<PlacedBar> bars() {
        return database.query(
                this::bar,
                """
                SELECT executor, slot, stage, min(task) AS lowest, count(*) AS merged, count(failure) AS failed,
                    count(ended) AS finished, min(started) AS began, max(COALESCE(ended, ?)) AS stopped
                FROM attempts WHERE job = ?
                """ + "GROUP BY executor, slot, stage, " + keptApartBy() + " ORDER BY began, executor, slot",
                end,
                job);
    }

    /** What tells one bar from the next, among a stage's attempts in one lane. */
    private String keptApartBy() {
        List<Row> rows = database.query(
                row -> new Row(row.getLong(1), row.getLong(2)),
                "SELECT count(*), max(started) - min(started) FROM attempts WHERE job = ? GROUP BY executor, slot, stage",
                job);
        if (rows.stream().mapToLong(Row::attempts).sum() <= Timeline.MOST_BARS) {
            return "task, attempt";
        }
        // Each run needs a bar, and may straddle one more boundary than its length calls for.
        long spare = Math.max(1, Timeline.MOST_BARS - 2L * rows.size());
        return "started / " + (rows.stream().mapToLong(Row::microseconds).sum() / spare + 1);
    }

    private PlacedBar bar(ResultSet row) throws SQLException {
        int attempts = row.getInt("merged");
        return new PlacedBar(
                row.getString("executor"),
                row.getInt("slot"),
                new Timeline.Bar(
                        row.getInt("stage"),
                        row.getInt("lowest"),
                        attempts,
                        row.getInt("failed"),
                        attempts - row.getInt("finished"),
                        sinceStart(row.getLong("began")),
                        sinceStart(row.getLong("stopped"))));
    }

    private long sinceStart(long microseconds) {
        return TimeUnit.MICROSECONDS.toMillis(microseconds) - start.toEpochMilli();
    }

    /** A stage's attempts in one lane, and the time from the start of the first to that of the last. */
    private record Row(long attempts, long microseconds) {}

    private record PlacedBar(String executor, int slot, Timeline.Bar bar) {}
}
