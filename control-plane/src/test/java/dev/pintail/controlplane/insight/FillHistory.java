package dev.pintail.controlplane.insight;

import dev.pintail.controlplane.home.Home;
import dev.pintail.controlplane.store.Database;
import dev.pintail.controlplane.store.JobStore;
import dev.pintail.protocol.job.JobState;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Random;
import java.util.UUID;

/** The program behind {@code benchmarks/fill-history}. */
public final class FillHistory {
    private static final int STAGES = 5;
    private static final int CORES = 32;

    private final JobStore store;
    private final Random random = new Random(0);

    private FillHistory(JobStore store) {
        this.store = store;
    }

    /** Takes a home or a JDBC URL, the number of jobs, and the tasks of the newest, whose id it prints. */
    public static void main(String[] arguments) throws IOException {
        String place = arguments[0];
        try (Database database =
                place.startsWith("jdbc:") ? Database.postgresql(place) : Database.sqlite(Home.open(Path.of(place)))) {
            FillHistory history = new FillHistory(new JobStore(database));
            Instant newest = Instant.now().truncatedTo(ChronoUnit.SECONDS).minus(Duration.ofHours(1));
            for (int age = Integer.parseInt(arguments[1]) - 1; age > 0; age--) {
                JobState state =
                        age % 50 == 0 ? JobState.CANCELLED : age % 20 == 0 ? JobState.FAILED : JobState.SUCCEEDED;
                history.add("report_" + age, newest.minusSeconds(5L * age), STAGES, state);
            }
            System.out.println(history.add("large", newest, Integer.parseInt(arguments[2]), JobState.SUCCEEDED));
        }
    }

    private String add(String name, Instant submitted, int tasks, JobState state) {
        String id = DateTimeFormatter.BASIC_ISO_DATE.format(LocalDate.ofInstant(submitted, ZoneOffset.UTC)) + "-"
                + HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits(), 12);
        String sql = "SELECT region, sum(amount) AS " + name
                + "\nFROM events JOIN users USING (user_id)\nWHERE day >= '2024-01-01'\nGROUP BY region\nORDER BY 2 DESC";
        MadeUpJob job = new MadeUpJob(id, sql, submitted).planFor(Duration.ofMillis(40));
        for (int stage = 0; stage < STAGES; stage++) {
            job.stage(
                    CORES,
                    random.ints(Math.ceilDiv(tasks, STAGES), 100, 600)
                            .mapToObj(Duration::ofMillis)
                            .toList());
        }
        return job.store(store, state).id();
    }
}
