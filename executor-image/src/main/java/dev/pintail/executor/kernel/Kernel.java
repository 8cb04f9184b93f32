package dev.pintail.executor.kernel;

import dev.pintail.executor.feed.ArrowFeed;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.shuffle.format.BatchSource;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBResultSet;
import org.duckdb.ProfilerPrintFormat;

/**
 * One task's own instance of the kernel. One thread configures it, adds the inputs and runs one query; any thread may
 * cancel it. Every failure of the query is a {@link PintailException}.
 */
public final class Kernel implements AutoCloseable {
    private static final Pattern PEAK_SPILL = Pattern.compile("\"system_peak_temp_dir_size\": *(\\d+)");

    private final DuckDBConnection connection;
    private final BufferAllocator allocator;
    private final Interrupter interrupter;
    private final JavaFunctions functions;
    private final List<ArrowFeed> feeds = new ArrayList<>();
    private final List<ScannedFiles> scanned = new ArrayList<>();

    Kernel(DuckDBConnection connection, BufferAllocator allocator) {
        this.connection = connection;
        this.allocator = allocator;
        this.interrupter = new Interrupter(connection);
        this.functions = new JavaFunctions(connection);
    }

    /** Sets the limits and locks the kernel to the task's files. This comes first. */
    public void configure(KernelSettings settings) {
        execute(settings.toSql());
    }

    /** Gives a name to a query that reads files. */
    public void addScan(String name, String query, ScannedFiles files) {
        scanned.add(files);
        execute("CREATE TEMPORARY VIEW " + KernelSql.identifier(name) + " AS " + query);
    }

    /** Gives a name to batches, which can be read once. Closing the source wakes a kernel that waits for it. */
    public void addStream(String name, Schema schema, BatchSource source) {
        ArrowFeed feed = new ArrowFeed(schema, source, allocator);
        feeds.add(feed);
        try {
            connection.registerArrowStream(name, feed.stream());
        } catch (RuntimeException e) {
            throw failure(e);
        }
    }

    /** Runs a statement to its end, and returns the number of rows that it wrote. */
    public long execute(String sql) {
        return run(sql, Statement::getLargeUpdateCount);
    }

    /**
     * Runs a query, lends each batch of its rows to the consumer, and returns the number of rows. It returns only if
     * those were all of the rows.
     */
    public long stream(String sql, int rowsPerBatch, Consumer<VectorSchemaRoot> consumer) {
        return run(sql, statement -> {
            DuckDBResultSet result = (DuckDBResultSet) statement.getResultSet();
            try (ArrowReader reader = (ArrowReader) result.arrowExportStream(allocator, rowsPerBatch)) {
                interrupter.streaming();
                long rows = 0;
                while (reader.loadNextBatch()) {
                    interrupter.throwIfCancelled();
                    rows += reader.getVectorSchemaRoot().getRowCount();
                    consumer.accept(reader.getVectorSchemaRoot());
                }
                return rows;
            }
        });
    }

    /** The most that the finished query had on disk at once. */
    public DataSize spilled() {
        try {
            Matcher peak = PEAK_SPILL.matcher(connection.getProfilingInformation(ProfilerPrintFormat.JSON));
            return peak.find() ? new DataSize(Long.parseLong(peak.group(1))) : DataSize.ZERO;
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
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
        feeds.forEach(ArrowFeed::close);
    }

    private long run(String sql, Results results) {
        try (Statement statement = connection.createStatement()) {
            functions.registerFor(sql);
            long rows = runInterruptibly(statement, sql, results);
            // To a reader, a stream that was cut short looks just like one that is complete.
            interrupter.throwIfCancelled();
            Optional<Throwable> inputFailure = inputFailure();
            if (inputFailure.isPresent()) {
                throw rethrown(inputFailure.get());
            }
            return rows;
        } catch (SQLException | IOException e) {
            throw failure(e);
        }
    }

    private long runInterruptibly(Statement statement, String sql, Results results) throws SQLException, IOException {
        interrupter.executing(statement);
        try {
            statement.execute(sql);
            return results.read(statement);
        } finally {
            interrupter.idle();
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
                .orElseGet(() -> {
                    Failure failure = KernelErrors.classify(text, ScannedFiles.all(scanned));
                    return new PintailException(failure.code(), failure.message(), error);
                });
    }

    private static PintailException rethrown(Throwable own) {
        Failure failure = Failure.of(own);
        return new PintailException(failure.code(), failure.message(), own);
    }

    private interface Results {
        long read(Statement executed) throws SQLException, IOException;
    }
}
