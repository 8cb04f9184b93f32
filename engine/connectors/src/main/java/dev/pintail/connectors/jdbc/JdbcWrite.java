package dev.pintail.connectors.jdbc;

import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.format.RowWriter;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.secret.SecretValues;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.type.Field;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;

/**
 * A job's write to a table, which lands once. Attempts load tagged rows into a staging table, and one transaction moves
 * those of the winners to the target and leaves a receipt on the staging table. Each step runs on an executor, and may be repeated.
 *
 * @param turn how often the job has been taken over. The steps of an earlier turn no longer have any effect
 */
public record JdbcWrite(String job, int turn, Map<String, String> options, Sink.Mode mode, List<Field> schema) {

    /** Refuses all that can be refused without the database. */
    public static JdbcWrite of(String job, int turn, Sink.Write sink, List<Field> schema) {
        JdbcWrite write = new JdbcWrite(job, turn, new TreeMap<>(sink.options()), sink.mode(), schema);
        var _ = write.address();
        var _ = write.table();
        if (!sink.partitionBy().isEmpty()) {
            throw Address.invalid("partitionBy makes folders, so it cannot be used with JDBC");
        }
        Schemas.badName(schema).ifPresent(problem -> {
            throw Address.invalid("Cannot write " + problem + ". Give each column a name of its own with AS");
        });
        for (Field column : schema) {
            if (Column.declaration(column.type()).isEmpty()) {
                throw new PintailException(
                        ErrorCode.UNSUPPORTED,
                        "The column '%s' is of type %s, which cannot be written to PostgreSQL. Cast it to another type, or use to_json"
                                .formatted(column.name(), column.type().typeName()));
            }
        }
        return write;
    }

    /** On an executor, loads one attempt's rows. They count only if its {@link #tag} is in the answer that is published. */
    public static RowWriter load(
            Output.DatabaseRows output, List<Field> schema, AttemptId attempt, SecretValues secrets) {
        JdbcWrite write = new JdbcWrite(attempt.job(), output.turn(), output.options(), Sink.Mode.APPEND, schema);
        return new Load(write, tag(output, attempt), new Link(write.address(), secrets));
    }

    public static String tag(Output.DatabaseRows output, AttemptId attempt) {
        return output.turn() + "." + attempt.task() + "." + attempt.attempt();
    }

    /** The target, as the user wrote it. */
    public String table() {
        return settled().text("dbtable").orElseThrow(() -> Address.invalid("Writing JDBC needs the option 'dbtable'"));
    }

    /** Where tasks put their rows, once the write has begun. */
    public Output output() {
        return new Output.DatabaseRows(options, turn);
    }

    /**
     * Checks the target against the save mode, and makes an empty staging table.
     *
     * @return the rows written, if there is nothing to load: an earlier turn has published, or the mode leaves the target alone
     */
    public OptionalLong begin(Probe probe) {
        return take(Staging.Step.BEGIN, List.of(), 0, probe);
    }

    /** Publishes what the winning attempts loaded, and returns the rows written. */
    public long publish(Product loaded, Probe probe) {
        List<String> winners = loaded.answer().stream()
                .map(row -> Objects.requireNonNull(row.getFirst()))
                .toList();
        return take(Staging.Step.PUBLISH, winners, loaded.rows(), probe).orElseThrow();
    }

    /** Makes sure that the write never lands, and removes the staging table; or else returns the rows written, if it has landed. */
    public OptionalLong abandon(Probe probe) {
        return take(Staging.Step.ABANDON, List.of(), 0, probe);
    }

    /** Removes the receipt. Call it only once the job can no longer be resumed. */
    public void forget(Probe probe) {
        var _ = take(Staging.Step.FORGET, List.of(), 0, probe);
    }

    Options settled() {
        return Address.options("writing JDBC", options, List.of());
    }

    Address address() {
        return Address.of(settled());
    }

    private OptionalLong take(Staging.Step step, List<String> winners, long rows, Probe probe) {
        String reply = JdbcSource.errand(probe, step.name(), options, new Staging.Request(this, winners, rows));
        Long written = Json.read(reply, Staging.Reply.class).written();
        return written == null ? OptionalLong.empty() : OptionalLong.of(written);
    }
}
