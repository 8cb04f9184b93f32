package dev.pintail.e2e.workload;

import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Queries over generated tables that are too big for their executor. A table has each key from zero up once, in a
 * scrambled order, with a payload that follows from the key. So every answer is known, and is checked in full.
 */
public enum Spill {
    /** Sorts one table. */
    SORT {
        @Override
        String sql(long rows) {
            return "SELECT key, payload FROM " + table(rows, FIRST_PRIME) + " ORDER BY key";
        }

        @Override
        Stream<List<String>> answer(long rows) {
            return LongStream.range(0, rows).mapToObj(key -> List.of(Long.toString(key), payload(key)));
        }
    },
    /** Joins two tables, each of the full size, and compares their payloads. */
    JOIN {
        @Override
        String sql(long rows) {
            return """
                    SELECT count(*), sum(a.key), sum(CASE WHEN a.payload = b.payload THEN 1 ELSE 0 END)
                    FROM %s a JOIN %s b ON a.key = b.key""".formatted(table(rows, FIRST_PRIME), table(rows, SECOND_PRIME));
        }

        @Override
        Stream<List<String>> answer(long rows) {
            return Stream.of(List.of(Long.toString(rows), Long.toString(rows * (rows - 1) / 2), Long.toString(rows)));
        }
    };

    // Multiplying by a prime above the number of rows, modulo that number, permutes the keys.
    private static final long FIRST_PRIME = 2_654_435_761L;
    private static final long SECOND_PRIME = 2_246_822_519L;
    private static final int KEY_DIGITS = 16;
    private static final int COPIES = 15;
    private static final int ROW_BYTES = Long.BYTES + KEY_DIGITS * COPIES;
    private static final Pattern PEAK_RESIDENT = Pattern.compile("VmHWM:\\s+(\\d+) kB");

    /**
     * Runs the query on a new server with one executor, and fails unless the answer is right. It needs Linux.
     *
     * @param memory the executor's limit
     * @param tableSize the bytes of keys and payloads in a table
     */
    public Result run(Pintail pintail, DataSize memory, DataSize tableSize) throws IOException {
        try (Server server = Server.start(pintail.with("PINTAIL_MEMORY", Long.toString(memory.bytes())))) {
            JobStatus job = run(server.jobs(), tableSize);
            List<ProcessHandle> executors = server.invocation().executors();
            if (executors.size() != 1) {
                throw new IllegalStateException(this + " left " + executors.size() + " executors to measure");
            }
            DataSize peak = peakResident(executors.get(0));

            return new Result(Duration.between(job.submitted(), job.ended()), job.metrics(), peak);
        }
    }

    /** Runs the query on one executor of a running service, and fails unless the answer is right. */
    public JobStatus run(Jobs jobs, DataSize tableSize) {
        long rows = tableSize.bytes() / ROW_BYTES;
        JobStatus job = jobs.run(Query.of(sql(rows), Map.of()), Jobs.executors(1));
        if (job.state() != JobState.SUCCEEDED) {
            throw new IllegalStateException(this + " failed: " + job.failure());
        }
        check(jobs, job, answer(rows).iterator());
        return job;
    }

    abstract String sql(long rows);

    abstract Stream<List<String>> answer(long rows);

    private void check(Jobs jobs, JobStatus job, Iterator<List<String>> expected) {
        jobs.forEachRow(job, row -> {
            if (!expected.hasNext() || !expected.next().equals(row)) {
                throw new IllegalStateException(this + " gave a wrong row: " + row);
            }
        });
        if (expected.hasNext()) {
            throw new IllegalStateException(this + " ended before the row " + expected.next());
        }
    }

    private static String table(long rows, long prime) {
        return """
                (SELECT key, repeat(lpad(CAST(key AS STRING), %d, '0'), %d) AS payload
                 FROM (SELECT id * %d %% %d AS key FROM range(%d)))""".formatted(KEY_DIGITS, COPIES, prime, rows, rows);
    }

    private static String payload(long key) {
        String digits = Long.toString(key);
        return ("0".repeat(KEY_DIGITS - digits.length()) + digits).repeat(COPIES);
    }

    private static DataSize peakResident(ProcessHandle process) throws IOException {
        String status = Files.readString(Path.of("/proc", Long.toString(process.pid()), "status"));
        return DataSize.parse(PEAK_RESIDENT
                        .matcher(status)
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(1) + "k");
    }

    /**
     * What a right answer cost.
     *
     * @param time from submission to the job's end, which includes starting the executor
     * @param peakResident the most memory that the executor's process ever had resident
     */
    public record Result(Duration time, Metrics metrics, DataSize peakResident) {}
}
