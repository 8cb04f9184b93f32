package dev.pintail.cli;

import dev.pintail.cli.demo.DataFolder;
import dev.pintail.cli.demo.Queries;
import dev.pintail.cli.session.Connection;
import dev.pintail.cli.session.Session;
import dev.pintail.cli.terminal.Output;
import dev.pintail.cli.terminal.Text;
import dev.pintail.protocol.job.JobSettings;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Generate TPC-H, run its 22 queries, and show the times.")
final class DemoCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Option(
            names = "--scale",
            paramLabel = "N",
            converter = Converters.Scale.class,
            description = "The scale factor, which may be a fraction. Default: 1, with 6 million line items.")
    private BigDecimal scale = BigDecimal.ONE;

    @Option(
            names = "--executors",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "How many executors to use. Default: 2.")
    private int executors = 2;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Where the tables are kept. Default: demo/tpch-SCALE in PINTAIL_HOME.")
    private @Nullable Path folder;

    @Option(names = "--generate-only", description = "Generate the tables, and run no query.")
    private boolean generateOnly;

    @Mixin
    private final ServiceOption service = new ServiceOption();

    DemoCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws IOException {
        Path standard = invocation.environment().home().resolve("demo", "tpch-" + scale.toPlainString());
        // Owned before the connection, so that its scratch files are removed after the job that writes them has ended.
        DataFolder data = invocation.own(
                new DataFolder(Objects.requireNonNullElse(folder, standard), scale, invocation.messages()));
        Connection connection = service.connect(invocation);
        JobSettings settings = new JobSettings(null, executors, null, null);
        data.generate(connection, settings);
        if (!generateOnly) {
            Output output = invocation.output();
            output.println(
                    "\nTPC-H at scale " + scale.toPlainString() + " on " + Text.count(executors, "executor") + "\n");
            new Queries(new Session(connection, data.tables(), Map.of(), settings), output).run();
            output.println("\nNext, try a query of your own:\n");
            output.println(Text.printable("  " + shellWord(Launcher.command()) + " sql --table "
                    + shellWord("orders=" + data.tables().get("orders")) + " \\"));
            output.println("    'SELECT o_orderpriority, count(*) AS orders FROM orders GROUP BY 1 ORDER BY 1'");
        }
        return ExitCode.SUCCESS;
    }

    private static String shellWord(String text) {
        return text.matches("[\\w./=-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
