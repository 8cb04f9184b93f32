package dev.pintail.cli.demo;

import dev.pintail.cli.script.Script;
import dev.pintail.cli.script.Statement;
import dev.pintail.cli.session.Session;
import dev.pintail.cli.terminal.Output;
import dev.pintail.cli.terminal.Text;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.sdk.client.ResultFormat;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** Runs the 22 TPC-H queries, and prints what each took as it ends. */
public final class Queries {
    static final int COUNT = 22;

    private static final String ROW = "%-5s %8s %7s %6s %11s %12s %9s";

    private final Session session;
    private final Output output;

    private record Cost(long rows, int stages, int tasks, Metrics metrics, Duration time) {
        Cost plus(Cost other) {
            return new Cost(
                    rows + other.rows,
                    stages + other.stages,
                    tasks + other.tasks,
                    metrics.plus(other.metrics),
                    time.plus(other.time));
        }
    }

    public Queries(Session session, Output output) {
        this.session = session;
        this.output = output;
    }

    public void run() throws IOException {
        session.connection().client(); // The service's start is no part of the first query's time.
        output.println(ROW.formatted("query", "rows", "stages", "tasks", "shuffled", "over Flight", "time"));
        Cost total = new Cost(0, 0, 0, Metrics.NONE, Duration.ZERO);
        for (int number = 1; number <= COUNT; number++) {
            Cost cost = run(script(number).statements());
            print("Q" + number, cost);
            total = total.plus(cost);
        }
        print("total", total);
    }

    /** The generator's copy of a query, with its two pieces of Trino's dialect put into Spark's. */
    static Script script(int number) throws IOException {
        String name = "q" + number + ".sql";
        try (InputStream resource =
                Objects.requireNonNull(TpchTable.class.getResourceAsStream("queries/" + name), name)) {
            String sql = Script.read(name, resource)
                    .text()
                    .replaceAll("decimal '([\\d.]+)'", "$1")
                    .replace("CREATE OR REPLACE VIEW", "CREATE OR REPLACE TEMPORARY VIEW");
            return new Script(name, sql);
        }
    }

    private Cost run(List<Statement> statements) throws IOException {
        long started = System.nanoTime();
        statements.subList(0, statements.size() - 1).forEach(view -> session.run(view.text()));
        JobStatus job = session.run(statements.getLast().text());
        try (InputStream result = session.connection().client().result(job.id(), ResultFormat.ARROW)) {
            result.transferTo(OutputStream.nullOutputStream());
        }
        return new Cost(
                job.outcome() instanceof Outcome.Rows rows ? rows.rows() : 0,
                job.stages().size(),
                job.stages().stream().mapToInt(StageStatus::tasks).sum(),
                job.metrics(),
                Duration.ofNanos(System.nanoTime() - started));
    }

    private void print(String label, Cost cost) {
        output.println(ROW.formatted(
                label,
                cost.rows(),
                cost.stages(),
                cost.tasks(),
                cost.metrics().shuffleBytes(),
                cost.metrics().flightBytes(),
                Text.seconds(cost.time())));
    }
}
