package dev.pintail.controlplane.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.controlplane.home.Home;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.task.Activity;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotableAttemptsTest {
    private static final Instant NOON = Instant.parse("2030-05-06T12:00:00Z");

    @Test
    void onSqlite(@TempDir Path folder) throws IOException {
        try (Database database = Database.sqlite(Home.open(folder))) {
            check(database);
        }
    }

    @Test
    void onPostgresql() throws SQLException {
        try (TestSchema schema = new TestSchema();
                Database database = schema.connect()) {
            check(database);
        }
    }

    private static void check(Database database) {
        JobStore store = new JobStore(database);
        JobStatus job = new JobStatus("j", "", JobState.RUNNING, NOON, null, List.of(), Metrics.NONE, null, null, null);
        store.add(new StoredJob("owner", job), JobRequest.ofSql("", Map.of(), JobSettings.DEFAULT), null, List.of());
        List<PlacedAttempt> attempts = new ArrayList<>();
        for (int task = 10; task < 100; task++) {
            attempts.add(attempt(0, task, null, null));
        }
        attempts.add(attempt(0, 0, new Failure(ErrorCode.CANCELLED, "No longer needed"), null));
        attempts.add(attempt(0, 1, new Failure(ErrorCode.USER_CODE_FAILED, "{\"code\":\"CANCELLED\"}"), null));
        attempts.add(attempt(0, 2, null, "SlowDown"));
        attempts.add(attempt(1, 3, null, null));
        attempts.add(attempt(1, 4, null, null));
        database.commit(AttemptStore.save(attempts));

        NotableAttempts notable = store.attempts().notable("j", 6, NOON);

        assertThat(notable.attempts()).map(attempt -> attempt.id().task()).containsExactly(1, 2, 95, 96, 97, 98, 99, 4);
        assertThat(notable.others()).isEqualTo(attempts.size() * (1 + 3) - 8 * (1 + 1));
    }

    /** It took as many seconds as its task's number, and reported three requests, of which one is stored. */
    private static PlacedAttempt attempt(int stage, int task, Failure failure, String requestError) {
        Activity request = new Activity("S3 GetObject", "\"error\":", NOON, Duration.ZERO, DataSize.ZERO, requestError);
        AttemptId id = new AttemptId("j", stage, task, 0);
        return new PlacedAttempt(
                new AttemptStatus(
                        id,
                        "e",
                        1,
                        DataSize.ZERO,
                        NOON,
                        NOON.plusSeconds(task),
                        0,
                        Metrics.NONE,
                        List.of(request),
                        failure),
                0,
                3);
    }
}
