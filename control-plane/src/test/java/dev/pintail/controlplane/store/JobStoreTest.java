package dev.pintail.controlplane.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.controlplane.home.Home;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.task.Metrics;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobStoreTest {
    private static final Instant NOON = Instant.parse("2030-05-06T12:00:00Z");
    private static final JobRequest REQUEST = JobRequest.ofSql(
            "SELECT '\0 \uD83E\uDD86'); DROP TABLE jobs; --", Map.of("t", "/data"), JobSettings.DEFAULT);
    private static final List<LogEntry> LOG = List.of(new LogEntry(NOON, "Accepted"));

    @Nested
    class OnSqlite extends Contract {
        @TempDir
        Path folder;

        @Override
        Database connect() throws IOException {
            return Database.sqlite(Home.open(folder.resolve("a home?with #odd%20name")));
        }
    }

    @Nested
    class OnPostgresql extends Contract {
        @AutoClose
        private TestSchema schema;

        @BeforeEach
        void createSchema() throws SQLException {
            schema = new TestSchema();
        }

        @Override
        Database connect() {
            return schema.connect();
        }
    }

    @Test
    void refusesAnotherKindOfUrlWithoutQuotingIt() {
        assertThatThrownBy(() -> Database.postgresql("postgres://me:hunter2@127.0.0.1/jobs"))
                .hasMessageContaining("jdbc:postgresql://")
                .hasMessageNotContaining("hunter2");
    }

    abstract static class Contract {
        abstract Database connect() throws IOException;

        @Test
        void keepsAJobAcrossConnections() throws IOException {
            try (Database database = connect()) {
                add(new JobStore(database), "a", NOON);
            }
            try (Database database = connect()) {
                JobStore store = new JobStore(database);
                assertThat(store.find("a")).contains(new StoredJob("owner", status("a", JobState.PLANNING, NOON)));
                assertThat(store.request("a")).isEqualTo(REQUEST);
                assertThat(store.log("a")).isEqualTo(LOG);
                assertThat(store.find("b")).isEmpty();
            }
        }

        @Test
        void pagesThroughJobsOfOneInstant() throws IOException {
            try (Database database = connect()) {
                JobStore store = new JobStore(database);
                add(store, "z", NOON.minusMillis(1));
                Stream.of("b", "c", "a").forEach(id -> add(store, id, NOON));

                List<StoredJob> first = store.newest(2, JobFilter.ALL, null);
                assertThat(first).extracting(job -> job.status().id()).containsExactly("c", "b");
                assertThat(store.newest(5, JobFilter.ALL, first.getLast().status()))
                        .extracting(job -> job.status().id())
                        .containsExactly("a", "z");
            }
        }

        @Test
        void aJobIsUnsettledUntilItHasEndedAndItsOutputIsDecided() throws IOException {
            try (Database database = connect()) {
                JobStore store = new JobStore(database);
                for (String id : List.of("running", "failed", "succeeded")) {
                    add(store, id, NOON);
                    store.setPendingOutput(id, "/out");
                }
                store.end(Snapshot.of(status("failed", JobState.FAILED, NOON)), LOG, null);
                store.end(Snapshot.of(status("succeeded", JobState.SUCCEEDED, NOON)), LOG, null);
                assertThat(store.unsettled("owner")).hasSize(2);
                assertThat(store.pendingOutput("failed", String.class)).contains("/out");

                store.clearPendingOutput("failed");
                assertThat(store.unsettled("owner"))
                        .extracting(job -> job.status().id())
                        .containsExactly("running");
                assertThat(store.unsettled("another")).isEmpty();
            }
        }

        @Test
        void keepsAJobForAsLongAsItsResult() throws IOException {
            try (Database database = connect()) {
                JobStore store = new JobStore(database);
                Instant expiry = NOON.plusSeconds(60);
                add(store, "a", NOON);
                add(store, "running", NOON);
                store.end(
                        Snapshot.of(status("a", JobState.SUCCEEDED, NOON)),
                        LOG,
                        new HeldResult(List.of("1", "0"), expiry));

                assertThat(store.resultFiles("a", NOON)).contains(List.of("1", "0"));
                assertThat(store.expiredResults(NOON)).isEmpty();
                assertThat(store.resultFiles("a", expiry)).isEmpty();
                assertThat(store.expiredResults(expiry)).map(JobStatus::id).containsExactly("a");
                store.forgetJobsEndedBefore(expiry);
                assertThat(store.find("a")).isPresent();

                store.forgetResult("a");
                store.forgetJobsEndedBefore(expiry);
                assertThat(store.newest(5, JobFilter.ALL, null))
                        .extracting(job -> job.status().id())
                        .containsExactly("running");
            }
        }

        @Test
        void keptRowsExpireWithTheirSession() throws IOException {
            try (Database database = connect()) {
                JobStore store = new JobStore(database);
                SessionStore sessions = new SessionStore(database);
                UUID session = UUID.randomUUID();
                HeldResult result = new HeldResult(List.of("0"), NOON.plusSeconds(1));
                for (String id : List.of("kept", "dropped", "late")) {
                    store.add(new StoredJob("owner", status(id, JobState.PLANNING, NOON)), REQUEST, session, LOG);
                }
                sessions.renew("default", session, "owner", NOON, NOON.plusSeconds(10));
                store.end(Snapshot.of(status("kept", JobState.SUCCEEDED, NOON)), LOG, result);
                store.end(Snapshot.of(status("dropped", JobState.SUCCEEDED, NOON)), LOG, result);
                store.expireResult("dropped");
                sessions.renew("default", session, "owner", NOON.plusSeconds(9), NOON.plusSeconds(20));

                assertThat(store.expiredResults(NOON.plusSeconds(19)))
                        .map(JobStatus::id)
                        .containsExactly("dropped");
                assertThat(store.ofUnfinishedRequests((_, request) -> request)).containsExactly(REQUEST);

                sessions.endAllOf("another");
                assertThat(sessions.isOpen("default", session, NOON)).isTrue();
                sessions.endAllOf("owner");
                store.end(Snapshot.of(status("late", JobState.SUCCEEDED, NOON)), LOG, result);
                assertThat(store.expiredResults(NOON)).map(JobStatus::id).containsOnly("kept", "dropped", "late");
            }
        }

        @Test
        void servicesThatStartTogetherMigrateOnce() throws Exception {
            try (ExecutorService threads = Executors.newCachedThreadPool()) {
                Callable<String> start = () -> {
                    try (Database database = connect()) {
                        add(new JobStore(database), UUID.randomUUID().toString(), NOON);
                        return "started";
                    }
                };
                for (Future<String> started : threads.invokeAll(Collections.nCopies(3, start))) {
                    started.get();
                }
            }
            try (Database database = connect()) {
                assertThat(new JobStore(database).newest(5, JobFilter.ALL, null))
                        .hasSize(3);
                assertThat(database.query(
                                row -> row.getString(1),
                                "SELECT version FROM flyway_schema_history ORDER BY installed_rank"))
                        .doesNotHaveDuplicates()
                        .endsWith(Database.SCHEMA_VERSION);
            }
        }
    }

    private static void add(JobStore store, String id, Instant submitted) {
        store.add(new StoredJob("owner", status(id, JobState.PLANNING, submitted)), REQUEST, null, LOG);
    }

    private static JobStatus status(String id, JobState state, Instant time) {
        return new JobStatus(
                id, "name", state, time, state.ended() ? time : null, List.of(), Metrics.NONE, null, null, null);
    }
}
