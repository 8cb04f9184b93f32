package dev.pintail.controlplane.store;

import dev.pintail.protocol.json.Json;
import dev.pintail.scheduler.Win;
import java.util.List;
import java.util.stream.Stream;

/** The tasks that running jobs have finished. A job's rows are deleted when its end is recorded. */
public final class WinStore {
    private final Database database;

    /**
     * One task's win.
     *
     * @param stage names the stage by its work, since ids may differ between runs
     * @param reads the names of the stages that it reads
     * @param tasks how many the stage has
     */
    public record Entry(String stage, List<String> reads, int tasks, Win win) {}

    public WinStore(Database database) {
        this.database = database;
    }

    /** Adding an entry twice does no harm. */
    public void add(String job, List<Entry> entries) {
        database.commit(Change.of("INSERT INTO wins (job, entries) VALUES (?, ?)", job, Json.write(entries)));
    }

    public List<Entry> of(String job) {
        return database
                .query(row -> Json.read(row.getString(1), Entry[].class), "SELECT entries FROM wins WHERE job = ?", job)
                .stream()
                .flatMap(Stream::of)
                .toList();
    }

    static Change forget(String job) {
        return Change.of("DELETE FROM wins WHERE job = ?", job);
    }
}
