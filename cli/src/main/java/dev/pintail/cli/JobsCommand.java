package dev.pintail.cli;

import dev.pintail.cli.display.Format;
import dev.pintail.cli.display.JobView;
import dev.pintail.cli.display.ResultPrinter;
import dev.pintail.cli.session.Connection;
import dev.pintail.cli.terminal.Text;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobPage;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.json.Json;
import dev.pintail.sdk.client.ServiceClient;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

@Command(name = "jobs", description = "List, inspect, wait for and cancel jobs.")
final class JobsCommand {
    private static final int PAGE_SIZE = 100;
    private static final int MOST_CHILDREN = 1000;

    private final Invocation invocation;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            scope = ScopeType.INHERIT,
            description = "table (the default), or json with one object a line. A result can also be csv.")
    private Format format = Format.TABLE;

    @Mixin
    private final ServiceOption service = new ServiceOption();

    JobsCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Command(description = "List jobs, newest first.")
    void list(
            @Option(
                            names = "--limit",
                            paramLabel = "N",
                            defaultValue = "20",
                            converter = Converters.Count.class,
                            description = "How many to list. Default: 20.")
                    int limit,
            @Option(
                            names = "--search",
                            paramLabel = "TEXT",
                            defaultValue = "",
                            description = "List only the jobs whose id, name, submitter or SQL contains this text.")
                    String search) {
        ServiceClient client = connect().client();
        List<JobStatus> jobs = newest(limit, (size, before) -> client.search(search, size, before));
        if (format == Format.JSON) {
            jobs.forEach(this::printJson);
        } else {
            view().list(jobs);
        }
    }

    @Command(description = "Show a job's state, stages and findings, or a program's jobs.")
    void show(@Parameters(paramLabel = "ID") String id) {
        ServiceClient client = connect().client();
        if (format == Format.JSON) {
            printJson(client.status(id));
        } else {
            view().show(
                            client.detail(id),
                            newest(MOST_CHILDREN, (size, before) -> client.listChildren(id, size, before)));
        }
    }

    @Command(description = "Print a job's log.")
    void logs(@Parameters(paramLabel = "ID") String id) {
        connect()
                .client()
                .log(id)
                .lines()
                .forEach(line -> invocation
                        .output()
                        .println(format == Format.JSON ? Json.write(Map.of("line", line)) : Text.printableLines(line)));
    }

    @Command(name = "wait", description = "Wait for a job to end, and exit with the code that it earned.")
    void await(@Parameters(paramLabel = "ID") String id) {
        JobStatus job = connect().watch(id);
        if (format == Format.JSON) {
            printJson(job);
        } else if (job.failure() == null) {
            invocation.output().println(JobView.ending(job));
        }
        requireSuccess(job);
    }

    @Command(description = "Wait for a job to end, and print its result.")
    void result(@Parameters(paramLabel = "ID") String id) {
        Connection connection = service.connect(invocation);
        JobStatus job = connection.watch(id);
        requireSuccess(job);
        new ResultPrinter(format, invocation.output()).print(connection.client(), job);
    }

    @Command(description = "Cancel a job, and wait for it to end.")
    void cancel(@Parameters(paramLabel = "ID") String id) {
        Connection connection = connect();
        connection.client().cancel(id);
        JobStatus job = connection.watch(id);
        if (format == Format.JSON) {
            printJson(job);
        } else {
            invocation.output().println(JobView.ending(job));
        }
    }

    private static List<JobStatus> newest(int limit, BiFunction<Integer, @Nullable String, JobPage> pages) {
        List<JobStatus> jobs = new ArrayList<>();
        String before = null;
        do {
            JobPage page = pages.apply(Math.min(PAGE_SIZE, limit - jobs.size()), before);
            jobs.addAll(page.jobs());
            before = page.next();
        } while (before != null && jobs.size() < limit);
        return jobs;
    }

    private Connection connect() {
        if (format == Format.CSV) {
            throw new UsageException("Only a job's result can be printed as csv. Use table or json");
        }
        return service.connect(invocation);
    }

    private JobView view() {
        return new JobView(invocation.output(), InstantSource.system());
    }

    private void printJson(JobStatus job) {
        invocation.output().println(Json.write(job));
    }

    private static void requireSuccess(JobStatus job) {
        if (job.failure() != null) {
            throw new PintailException(job.failure());
        }
    }
}
