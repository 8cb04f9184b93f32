package dev.pintail.benchmarks.engine;

import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.sdk.Session;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ways to ask a small query, each timed until its last row. The answers' values must be plain numbers and words. */
public final class SmallQueries {
    private SmallQueries() {}

    /** Starts a Spark that is tuned for such queries. */
    public static Engine startSpark(Setup setup) throws IOException {
        return new Peer(PeerCommands.sparkForSmallQueries(setup), setup.scratch());
    }

    public static Measurement throughRest(Jobs jobs, Query query) {
        return Measurement.of(() -> jobs.answer(jobs.run(query, JobSettings.DEFAULT)));
    }

    /** The query's tables must be views of the session already. */
    public static Measurement throughSdk(Session session, Query query) {
        return Measurement.of(() -> new Answer.Rows(
                List.of(),
                session.sql(query.sql()).collect().stream()
                        .map(row -> IntStream.range(0, row.size())
                                .<@Nullable String>mapToObj(column -> String.valueOf(row.get(column)))
                                .toList())
                        .toList()));
    }

    /** Timed from the command's start until it has exited. */
    public static Measurement throughCommand(Pintail command, Query query) {
        List<String> arguments = new ArrayList<>(List.of("sql", "--format=csv", query.sql()));
        query.tables().forEach((name, path) -> arguments.add("--table=" + name + "=" + path));
        return Measurement.of(() -> new Answer.Rows(
                List.of(),
                command.run(arguments.toArray(String[]::new)).lines().stream()
                        .skip(1)
                        .map(line -> Arrays.<@Nullable String>asList(line.split(",", -1)))
                        .toList()));
    }
}
