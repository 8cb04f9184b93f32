package dev.pintail.cli;

import dev.pintail.cli.display.Format;
import dev.pintail.cli.display.ResultPrinter;
import dev.pintail.cli.script.Script;
import dev.pintail.cli.script.Statement;
import dev.pintail.cli.session.Connection;
import dev.pintail.cli.session.Session;
import dev.pintail.cli.session.Shell;
import dev.pintail.cli.session.StatementRunner;
import dev.pintail.cli.terminal.Messages;
import dev.pintail.cli.terminal.Output;
import dev.pintail.cli.terminal.Text;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.JobSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sql", description = "Run SQL from an argument, a file, standard input or an interactive prompt.")
final class SqlCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Parameters(arity = "0..1", paramLabel = "QUERY", description = "Statements, separated by semicolons.")
    private @Nullable String query;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "A script to run; - is standard input.")
    private @Nullable Path file;

    @Option(
            names = "--table",
            paramLabel = "NAME=PATH",
            description = "Name a file, folder, glob or s3:// URL as a table. May be repeated.")
    private Map<String, String> tables = new LinkedHashMap<>();

    @Option(names = "--param", paramLabel = "NAME=VALUE", description = "Bind :NAME to a string. May be repeated.")
    private Map<String, String> parameters = new LinkedHashMap<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table (the default), csv, or json with one object a line.")
    private Format format = Format.TABLE;

    @Option(names = "--timing", description = "Print \"elapsed_ms N\" on standard error after each statement.")
    private boolean timing;

    @Option(names = "--keep-going", description = "Go on after a failed statement, and fail at the end.")
    private boolean keepGoing;

    @Mixin
    private final ExecutorsOption executors = new ExecutorsOption();

    @Option(names = "--name", paramLabel = "NAME", description = "The name under which the jobs are listed.")
    private @Nullable String name;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            description = "Fail any statement that takes longer, such as 90, 90s, 5m or 2h.")
    private @Nullable Duration timeout;

    @Option(names = "--detach", description = "Leave the last statement running on the server, and print its job's id.")
    private boolean detach;

    @Mixin
    private final IdempotencyOption idempotency = new IdempotencyOption();

    @Mixin
    private final ServiceOption service = new ServiceOption();

    SqlCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws IOException {
        checkUsage();
        Connection connection = service.connect(invocation, idempotency::addTo);
        String workingDirectory = Path.of("").toAbsolutePath().toString();
        Session session = new Session(
                connection, tables, parameters, new JobSettings(name, executors.count(), timeout, workingDirectory));
        StatementRunner runner = new StatementRunner(
                session, new ResultPrinter(format, invocation.output()), invocation.messages(), this::reportTime);
        if (isInteractive()) {
            new Shell(
                            connection,
                            runner,
                            invocation.messages(),
                            invocation.environment().home().resolve("sql-history"))
                    .run();
            return ExitCode.SUCCESS;
        }
        List<Statement> statements = statements();
        if (!detach) {
            return run(statements, statements.size(), runner);
        }
        int exitCode = run(statements, statements.size() - 1, runner);
        if (exitCode == ExitCode.SUCCESS) {
            invocation
                    .output()
                    .println(Text.printable(
                            session.detach(statements.getLast().text()).id()));
        }
        return exitCode;
    }

    /** Runs the first {@code count} statements, and returns the exit code of the first that failed. */
    private int run(List<Statement> statements, int count, StatementRunner runner) {
        OptionalInt failed = OptionalInt.empty();
        for (int index = 0; index < count && (keepGoing || failed.isEmpty()); index++) {
            try {
                Optional<Failure> failure = runner.run(statements.get(index));
                if (failure.isPresent() && failed.isEmpty()) {
                    failed = OptionalInt.of(ExitCode.of(failure.get()));
                }
            } catch (Output.ReaderGoneException e) {
                // Success would be a lie if statements were left that might have written something.
                return failed.orElse(index == statements.size() - 1 ? ExitCode.SUCCESS : ExitCode.READER_GONE);
            }
        }
        return failed.orElse(ExitCode.SUCCESS);
    }

    private void checkUsage() {
        if (query != null && file != null) {
            throw new UsageException("Give either a query or -f FILE, not both");
        }
        if (tables.containsKey("") || tables.containsValue("")) {
            throw new UsageException("--table needs both a name and a path, as in --table orders=data/orders");
        }
        if (parameters.containsKey("")) {
            throw new UsageException("--param needs a name, as in --param day=2025-01-31");
        }
        if (detach) {
            service.requireServer(invocation.environment());
        }
        if (idempotency.isGiven() && isInteractive()) {
            throw new UsageException("--idempotency-key needs a query or a script");
        }
        if (detach && isInteractive()) {
            throw new UsageException("--detach needs a query or a script");
        }
    }

    private boolean isInteractive() {
        return query == null && file == null && Launcher.standardInput() == Messages.Device.TERMINAL;
    }

    private List<Statement> statements() {
        Script script = script();
        List<Statement> statements = script.statements();
        if (statements.isEmpty()) {
            // An unset variable or an empty file must not pass for a job that ran.
            throw new UsageException("There is no statement in " + script.name());
        }
        return statements;
    }

    private Script script() {
        if (query != null) {
            return new Script("the query", query);
        }
        return file == null || file.toString().equals("-")
                ? Script.read("standard input", invocation.input())
                : Script.read(file);
    }

    private void reportTime(Duration elapsed) {
        if (timing) {
            invocation.messages().println("elapsed_ms " + elapsed.toMillis());
        }
    }
}
