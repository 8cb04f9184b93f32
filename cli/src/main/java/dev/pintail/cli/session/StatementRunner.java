package dev.pintail.cli.session;

import dev.pintail.cli.display.Failures;
import dev.pintail.cli.display.ResultPrinter;
import dev.pintail.cli.script.Statement;
import dev.pintail.cli.terminal.Messages;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.sdk.client.ServiceClient;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs a user's statements, and prints the result or the failure of each. */
public final class StatementRunner {
    private final Session session;
    private final ResultPrinter results;
    private final Messages messages;
    private final Consumer<Duration> timing;

    /** The last argument is told each statement's time, from submission to the last byte of its result. */
    public StatementRunner(Session session, ResultPrinter results, Messages messages, Consumer<Duration> timing) {
        this.session = session;
        this.results = results;
        this.messages = messages;
        this.timing = timing;
    }

    /** Returns the statement's failure, if any, which has been reported. A service that cannot start throws. */
    public Optional<Failure> run(Statement statement) {
        ServiceClient client = session.connection().client();
        long started = System.nanoTime();
        Optional<Failure> failure = Optional.empty();
        try {
            JobStatus job = session.run(statement.text());
            if (job.outcome() instanceof Outcome.Defined defined) {
                defined.notices().forEach(messages::println);
            }
            results.print(client, job);
        } catch (PintailException e) {
            messages.println(Failures.describe(e.failure(), statement));
            failure = Optional.of(e.failure());
        }
        timing.accept(Duration.ofNanos(System.nanoTime() - started));
        return failure;
    }
}
