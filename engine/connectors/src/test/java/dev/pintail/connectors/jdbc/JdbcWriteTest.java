package dev.pintail.connectors.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.format.RowReader;
import dev.pintail.connectors.format.RowWriter;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.secret.SecretValues;
import dev.pintail.protocol.stage.Input;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.table.Jdbc;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.storage.Parallel;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The steps of a write in the orders that retries, speculation and a change of leader can give them. */
@EnabledIfEnvironmentVariable(named = "PINTAIL_TEST_DATABASE_URL", matches = ".+")
class JdbcWriteTest {
    private static final List<Field> SCHEMA = List.of(new Field("id", Primitive.BIGINT));

    private final String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
    private final Map<String, String> given = Map.of(
            "url",
            Objects.requireNonNull(System.getenv("PINTAIL_TEST_DATABASE_URL")),
            "dbtable",
            schema + ".t",
            Jdbc.PASSWORD_SECRET,
            "password");
    private final SecretValues secrets =
            new SecretValues(Map.of("password", Jdbc.password(given).orElse("")));

    /** Runs each errand twice, as a lost report would have it run. */
    private final Probe twice = (fragment, tasks) -> {
        Supplier<String> errand = () -> {
            try (RowReader reader = JdbcSource.reader(
                    ((Input.FromTable) fragment.inputs().getFirst()).scan(),
                    ((Portion.Splits) tasks.getFirst().portions().getFirst())
                            .splits()
                            .getFirst(),
                    secrets)) {
                return new String((byte[]) Objects.requireNonNull(reader.next())[0], StandardCharsets.UTF_8);
            }
        };
        var _ = errand.get();
        return List.of(List.of(errand.get()));
    };

    JdbcWriteTest() throws SQLException {
        execute("CREATE SCHEMA " + schema);
    }

    @AfterEach
    void dropSchema() throws SQLException {
        execute("DROP SCHEMA " + schema + " CASCADE");
    }

    @Test
    void aResumedJobFindsTheReceiptAndWritesNothingMore() throws SQLException {
        JdbcWrite first = begun("job", 0);
        var _ = load(first, 0, 1);
        assertThat(first.publish(load(first, 1, 2), twice)).isEqualTo(1);

        JdbcWrite resumed = write("job", 1);
        assertThat(resumed.begin(twice)).hasValue(1);
        assertThat(resumed.abandon(twice)).hasValue(1);
        resumed.forget(twice);
        assertThat(ids()).containsExactly("2");
        assertThat(tables()).containsExactly("t");
    }

    @Test
    void aLeaderThatWakesLateChangesNothing() throws SQLException {
        JdbcWrite old = begun("job", 0);
        Product stale = load(old, 0, 1);
        JdbcWrite resumed = begun("job", 1);
        var _ = load(old, 1, 2);
        Product loaded = load(resumed, 0, 3);

        assertThatThrownBy(() -> old.publish(stale, twice)).hasMessageContaining("taken over");
        assertThatThrownBy(() -> old.abandon(twice)).hasMessageContaining("taken over");
        resumed.publish(loaded, twice);
        resumed.forget(twice);
        assertThatThrownBy(() -> old.publish(stale, twice)).hasMessageContaining("does not exist");
        assertThat(ids()).containsExactly("3");
    }

    @Test
    void stagedRowsThatWereLostFailTheWrite() throws SQLException {
        JdbcWrite write = begun("job", 0);
        Product loaded = load(write, 0, 1);
        execute("TRUNCATE " + schema + "._pintail_job");

        assertThatThrownBy(() -> write.publish(loaded, twice)).hasMessageContaining("has 0 of the job's 1 rows");
        assertThat(write.abandon(twice)).isEmpty();
        assertThat(tables()).isEmpty();
    }

    @Test
    void jobsThatCreateOneTableAtOnceAllLandAndSweepOnlyOldLeftovers() throws SQLException {
        var _ = begun("recent", 0);
        var _ = begun("dead", 0);
        execute("COMMENT ON TABLE " + schema + "._pintail_dead IS 'Pintail''s staging table: {\"turn\":0,\"time\":1}'");

        Parallel.forEach(List.of(1, 2, 3), id -> {
            JdbcWrite write = begun("job" + id, 0);
            write.publish(load(write, 0, id), twice);
            write.forget(twice);
        });
        assertThat(ids()).containsExactly("1", "2", "3");
        assertThat(tables()).containsExactly("_pintail_recent", "t");
    }

    private JdbcWrite write(String job, int turn) {
        return JdbcWrite.of(
                job,
                turn,
                new Sink.Write(0, "t", Jdbc.FORMAT, Jdbc.withoutPassword(given), Sink.Mode.APPEND, List.of()),
                SCHEMA);
    }

    private JdbcWrite begun(String job, int turn) {
        JdbcWrite write = write(job, turn);
        assertThat(write.begin(twice)).isEmpty();
        return write;
    }

    private Product load(JdbcWrite write, int attempt, long id) {
        Output.DatabaseRows output = (Output.DatabaseRows) write.output();
        AttemptId loader = new AttemptId(write.job(), 1, 0, attempt);
        try (RowWriter rows = JdbcWrite.load(output, SCHEMA, loader, secrets)) {
            rows.write(new Object[] {id});
            rows.finish();
        }
        return new Product(1, List.of(), List.of(List.of(JdbcWrite.tag(output, loader))), List.of());
    }

    private List<String> ids() throws SQLException {
        return texts("SELECT id FROM " + schema + ".t ORDER BY 1");
    }

    private List<String> tables() throws SQLException {
        return texts("SELECT tablename FROM pg_tables WHERE schemaname = '" + schema + "' ORDER BY 1");
    }

    private List<String> texts(String sql) throws SQLException {
        try (Link link = new Link(write("test", 0).address(), secrets)) {
            return link.texts(sql);
        }
    }

    private void execute(String sql) throws SQLException {
        try (Link link = new Link(write("test", 0).address(), secrets)) {
            link.execute(sql);
            link.connection().commit();
        }
    }
}
