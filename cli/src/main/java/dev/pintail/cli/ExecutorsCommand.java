package dev.pintail.cli;

import dev.pintail.cli.display.ClusterView;
import dev.pintail.cli.terminal.Text;
import dev.pintail.protocol.cluster.ClusterStatus;
import dev.pintail.protocol.cluster.ScalingDecision;
import dev.pintail.sdk.client.ServiceClient;
import java.time.InstantSource;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "executors", description = "List and drain executors, and see why they came and went.")
final class ExecutorsCommand implements Runnable {
    private final Invocation invocation;

    @Mixin
    private final FormatOption format = new FormatOption();

    @Mixin
    private final ServiceOption service = new ServiceOption();

    ExecutorsCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public void run() {
        list();
    }

    @Command(description = "List a running service's executors, with demand and limit. This is the default.")
    void list() {
        FormatOption.Printer printer = format.printer(invocation.output());
        ClusterStatus cluster = running().cluster();
        printer.print(cluster.executors(), () -> view().status(cluster));
    }

    @Command(description = "Have an executor finish its tasks, hand over its data, and exit.")
    void drain(@Parameters(paramLabel = "ID") String id) {
        running().drain(id);
        invocation.messages().println("Draining " + Text.printable(id));
    }

    @Command(description = "List the latest scaling decisions with their reasons, oldest first.")
    void history(
            @Option(
                            names = "--limit",
                            paramLabel = "N",
                            defaultValue = "50",
                            converter = Converters.Count.class,
                            description = "How many to list. Default: 50.")
                    int limit) {
        FormatOption.Printer printer = format.printer(invocation.output());
        List<ScalingDecision> decisions =
                service.connect(invocation).client().clusterHistory(limit).decisions();
        printer.print(decisions, () -> view().decisions(decisions));
    }

    /** An embedded service would have none of the executors that the user means. */
    private ServiceClient running() {
        return service.running(invocation.environment()).client();
    }

    private ClusterView view() {
        return new ClusterView(invocation.output(), InstantSource.system());
    }
}
