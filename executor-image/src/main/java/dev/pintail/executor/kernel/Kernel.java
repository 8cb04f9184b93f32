package dev.pintail.executor.kernel;

import dev.pintail.executor.feed.ArrowFeed;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.shuffle.format.ArrowSchemas;
import dev.pintail.shuffle.format.BatchSource;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBResultSet;
import org.duckdb.ProfilerPrintFormat;
import org.jspecify.annotations.Nullable;

/**
 * One query's use of the kernel. One thread adds the inputs and runs one query; any thread may
 * cancel it. Every failure of the query is a {@link PintailException}.
 */
public final class Kernel implements AutoCloseable {
    private final Instance instance;
    private final IdleInstances idle;
    private final int task;
    private final DuckDBConnection connection;
    private final BufferAllocator allocator;
    private final Interrupter interrupter;
    private final JavaFunctions functions;
    private final List<ArrowFeed> feeds = new ArrayList<>();
    private final List<ScannedFiles> scanned = new ArrayList<>();
    private final List<String> views = new ArrayList<>();
    private boolean finished;
    private @Nullable Peaks peaks;
    private @Nullable Statement statement;
    private @Nullable ArrowReader reader;

    /** An instance that is fit to stay open joins the idle ones when this closes. */
    Kernel(Instance instance, int task, BufferAllocator allocator, IdleInstances idle) {
        this.instance = instance;
        this.idle = idle;
        this.task = task;
        this.connection = instance.connections().current();
        this.allocator = allocator;
        this.interrupter = new Interrupter(connection);
        this.functions = instance.functions();
    }

    /** Exists only while the kernel has spilled. */
    public Path spillFolder() {
        return instance.spillFolder();
    }

    /** Gives a name to a query that reads files. */
    public void addScan(String name, String query, ScannedFiles files) {
        scanned.add(files);
        views.add(name);
        run("CREATE TEMPORARY VIEW " + KernelSql.identifier(name) + " AS " + query);
    }

    /** Gives a name to batches, which can be read once. Closing the source wakes a kernel that waits for it. */
    public void addStream(String name, Schema schema, BatchSource source) {
        ArrowFeed feed = new ArrowFeed(schema, source, allocator);
        feeds.add(feed);
        views.add(name);
        try {
            connection.registerArrowStream(name, feed.stream());
        } catch (RuntimeException e) {
            throw failure(e);
        }
    }

    /** Runs a statement to its end, and returns the number of rows that it wrote. */
    public long execute(String sql) {
        long rows = run(sql);
        finished = true;
        return rows;
    }

    /** Runs a statement that may be only a preparation for the query. */
    private long run(String sql) {
        try {
            long rows = start(sql).getLargeUpdateCount();
            requireWhole();
            return rows;
        } catch (SQLException e) {
            throw failure(e);
        } finally {
            endStatement();
        }
    }

    /**
     * Runs a query, lends each batch of its rows to the consumer, and returns the number of rows. It returns only if
     * those were all of the rows.
     */
    public long stream(String sql, int rowsPerBatch, Consumer<VectorSchemaRoot> consumer) {
        long rows = 0;
        for (VectorSchemaRoot batch = nextBatch(sql, rowsPerBatch);
                batch != null;
                batch = nextBatch(sql, rowsPerBatch)) {
            rows += batch.getRowCount();
            consumer.accept(batch);
        }
        return rows;
    }

    /**
     * Runs a query as its batches are asked for, until they end. Closing the source cancels the kernel.
     *
     * @param types those of the query's columns, or none if only the number of its rows matters
     */
    public BatchSource read(String sql, List<DataType> types, int rowsPerBatch) {
        List<Field> expected = ArrowSchemas.exported(types).getFields();
        return new BatchSource() {
            @Override
            public @Nullable ArrowRecordBatch next() {
                VectorSchemaRoot batch = nextBatch(sql, rowsPerBatch);
                if (batch == null) {
                    return null;
                }
                if (!types.isEmpty()
                        && !ArrowSchemas.sameTypes(batch.getSchema().getFields(), expected)) {
                    throw new IllegalArgumentException("A query of " + expected + " gave " + batch.getSchema());
                }
                return new VectorUnloader(batch).getRecordBatch();
            }

            @Override
            public void close() {
                cancel();
            }
        };
    }

    /** Ends the query, and returns the most that it had at once. A cancelled kernel cannot tell. */
    public Peaks peaks() {
        endStatement();
        if (interrupter.isCancelled()) {
            return Peaks.NONE;
        }
        try {
            peaks = Peaks.of(connection.getProfilingInformation(ProfilerPrintFormat.JSON));
            return peaks;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Makes the running statement, and any later one, fail as cancelled. It does not wait. */
    public void cancel() {
        interrupter.cancel();
    }

    /** Frees the kernel's memory and removes what it spilled. */
    @Override
    public void close() {
        Runnable ending = instance::close;
        try {
            endStatement();
            Peaks reached = peaks;
            if (finished && reached != null && instance.canIdle() && !interrupter.isCancelled()) {
                dropViews();
                ending = () -> idle.add(instance, reached);
            }
        } finally {
            ending.run();
            feeds.forEach(ArrowFeed::close);
        }
    }

    /** Uses no interrupter, since a late cancel must not reach an instance that is to serve again. */
    private void dropViews() {
        try (Statement drop = connection.createStatement()) {
            for (String view : views) {
                drop.execute("DROP VIEW " + KernelSql.identifier(view));
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private Statement start(String sql) throws SQLException {
        Statement started = connection.createStatement();
        statement = started;
        functions.registerFor(sql);
        if (sql.contains(KernelSql.TASK)) {
            started.execute("SET VARIABLE task = " + task);
        }
        interrupter.executing(started);
        started.execute(sql);
        return started;
    }

    /** Starts the query if this is its first batch, which is valid until the next. */
    private @Nullable VectorSchemaRoot nextBatch(String sql, int rowsPerBatch) {
        try {
            if (reader == null) {
                DuckDBResultSet result = (DuckDBResultSet) start(sql).getResultSet();
                reader = (ArrowReader) result.arrowExportStream(allocator, rowsPerBatch);
                interrupter.streaming();
            }
            if (reader.loadNextBatch()) {
                interrupter.throwIfCancelled();
                return reader.getVectorSchemaRoot();
            }
            requireWhole();
            finished = true;
            return null;
        } catch (SQLException | IOException e) {
            throw failure(e);
        }
    }

    /** To a reader, a stream that was cut short looks just like one that is complete. */
    private void requireWhole() {
        interrupter.throwIfCancelled();
        Optional<Throwable> inputFailure = inputFailure();
        if (inputFailure.isPresent()) {
            throw rethrown(inputFailure.get());
        }
    }

    private void endStatement() {
        interrupter.idle();
        try (Statement _ = statement;
                ArrowReader _ = reader) {
            statement = null;
            reader = null;
        } catch (SQLException | IOException e) {
            throw failure(e);
        }
    }

    private Optional<Throwable> inputFailure() {
        return feeds.stream().flatMap(feed -> feed.failure().stream()).findFirst();
    }

    private PintailException failure(Exception error) {
        if (interrupter.isCancelled()) {
            return new PintailException(KernelErrors.CANCELLED);
        }
        String text = String.valueOf(error.getMessage());
        return inputFailure()
                .or(() -> functions.causeOf(text))
                .map(Kernel::rethrown)
                .orElseGet(() -> thrown(KernelErrors.classify(text, ScannedFiles.all(scanned)), error));
    }

    private static PintailException rethrown(Throwable own) {
        return thrown(Failure.of(own), own);
    }

    private static PintailException thrown(Failure failure, Throwable cause) {
        return new PintailException(failure.code(), failure.message(), cause).at(failure.origin());
    }
}
