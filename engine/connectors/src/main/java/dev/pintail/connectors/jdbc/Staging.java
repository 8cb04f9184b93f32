package dev.pintail.connectors.jdbc;

import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.stage.KernelSql;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The steps of a {@link JdbcWrite}, each one transaction under the job's lock. The write's state is its staging table's comment. */
final class Staging {
    private static final Duration ABANDONED = Duration.ofDays(7);
    private static final String MARKED = "Pintail's staging table: ";

    private final JdbcWrite write;
    private final Link link;
    private final Target target;

    enum Step {
        BEGIN,
        PUBLISH,
        ABANDON,
        FORGET
    }

    /** The winners and their rows are those to publish. */
    record Request(JdbcWrite write, List<String> winners, long rows) {}

    /** The rows written, if the write has come to its end. */
    record Reply(@Nullable Long written) {}

    /** The rows written are the receipt. The time is in seconds from 1970, by the database's clock. */
    private record Mark(int turn, long time, @Nullable Long written) {}

    private Staging(Target target) {
        this.write = target.write();
        this.link = target.link();
        this.target = target;
    }

    /** Takes a step, and closes the link. */
    static Reply take(Step step, Request request, Link link) {
        try (link) {
            Reply reply = new Staging(Target.of(request.write(), link)).take(step, request);
            link.connection().commit();
            return reply;
        } catch (SQLException e) {
            throw link.failure(e);
        }
    }

    private Reply take(Step step, Request request) throws SQLException {
        if (step == Step.ABANDON || step == Step.FORGET) {
            // Nothing can cancel these.
            link.execute("SET LOCAL lock_timeout = '30s'");
        }
        lock(target.staging());
        Optional<Mark> mark = mark(target.staging());
        if (step != Step.FORGET && mark.isPresent() && mark.get().written() != null) {
            return new Reply(mark.get().written());
        }
        if (mark.isPresent() && mark.get().turn() > write.turn()) {
            throw new PintailException(
                    ErrorCode.CANCELLED, "Another service has taken over the write to " + target.name());
        }
        return new Reply(
                switch (step) {
                    case BEGIN -> begin(mark);
                    case PUBLISH -> publish(request);
                    case ABANDON, FORGET -> {
                        drop(target.staging());
                        yield null;
                    }
                });
    }

    private @Nullable Long begin(Optional<Mark> mark) throws SQLException {
        // Tasks of this turn may be loading already.
        if (mark.isPresent() && mark.get().turn() == write.turn()) {
            return null;
        }
        drop(target.staging());
        boolean exists = target.exists();
        if (leavesAlone(exists)) {
            return 0L;
        }
        sweep();
        link.execute("CREATE UNLOGGED TABLE %s (%s text, %s)"
                .formatted(target.staging(), Target.TAG, target.declarations(KernelSql::column)));
        setMark(null);
        if (exists && !replacesTable()) {
            // Columns, types and rights that would fail the job at its end fail it now.
            Savepoint before = link.connection().setSavepoint();
            target.insert(List.of());
            link.connection().rollback(before);
        }
        return null;
    }

    private long publish(Request request) throws SQLException {
        // A late attempt that is still loading ends first, and no other starts.
        link.execute("LOCK TABLE " + target.staging());
        long staged = Long.parseLong(link.texts(
                        "SELECT count(*) FROM " + target.staging() + " WHERE " + Target.TAG
                                + " IN (SELECT unnest(string_to_array(?, ',')))",
                        String.join(",", request.winners()))
                .getFirst());
        if (staged != request.rows()) {
            throw new PintailException(
                    ErrorCode.INPUT_CHANGED,
                    "The staging table for %s has %s of the job's %s rows, as after a crash of the database. Nothing was written"
                            .formatted(target.name(), staged, request.rows()));
        }
        if (write.mode() != Sink.Mode.APPEND || !target.exists()) {
            lock(target.name());
        }
        boolean exists = target.exists();
        long written = 0;
        if (!leavesAlone(exists)) {
            if (exists && write.mode() == Sink.Mode.OVERWRITE) {
                link.execute((replacesTable() ? "DROP TABLE " : "TRUNCATE ONLY ") + target.name());
            }
            if (!exists || replacesTable()) {
                target.create();
            }
            target.insert(request.winners());
            written = staged;
        }
        link.execute("TRUNCATE " + target.staging());
        setMark(written);
        return written;
    }

    private boolean leavesAlone(boolean exists) {
        if (exists && write.mode() == Sink.Mode.REFUSE) {
            throw new PintailException(
                    ErrorCode.OVERWRITE_REFUSED,
                    "The table " + target.name() + " exists already. Choose the mode append, overwrite or ignore");
        }
        return exists && write.mode() == Sink.Mode.IGNORE;
    }

    private boolean replacesTable() {
        return write.mode() == Sink.Mode.OVERWRITE && !write.settled().flag("truncate");
    }

    /** Drops what this user's jobs left when their service died for good. */
    private void sweep() throws SQLException {
        List<String> others = link.texts(
                "SELECT format('%s.%I', relnamespace::regnamespace, relname) FROM pg_class WHERE relnamespace = to_regnamespace(?) AND starts_with(relname, ?) AND pg_has_role(relowner, 'USAGE') ORDER BY oid",
                target.stagingSchema(), Target.STAGING_PREFIX);
        for (String other : others) {
            Optional<Mark> mark = mark(other);
            if (mark.isPresent() && mark.get().time() < now() - ABANDONED.toSeconds()) {
                drop(other);
            }
        }
    }

    private Optional<Mark> mark(String table) throws SQLException {
        return link
                .texts(
                        "SELECT obj_description(?::oid, 'pg_class')",
                        target.id(table).orElse("0"))
                .stream()
                .filter(comment -> comment.startsWith(MARKED))
                .map(comment -> Json.read(comment.substring(MARKED.length()), Mark.class))
                .findFirst();
    }

    private void setMark(@Nullable Long written) throws SQLException {
        String comment = MARKED + Json.write(new Mark(write.turn(), now(), written));
        link.execute("COMMENT ON TABLE " + target.staging() + " IS "
                + link.texts("SELECT quote_literal(?)", comment).getFirst());
    }

    private long now() throws SQLException {
        return Long.parseLong(
                link.texts("SELECT extract(epoch FROM now())::bigint").getFirst());
    }

    /** A lock on a name, since the table may not exist.  */
    private void lock(String name) throws SQLException {
        var _ = link.texts("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", name);
    }

    private void drop(String table) throws SQLException {
        link.execute("DROP TABLE IF EXISTS " + table);
    }
}
