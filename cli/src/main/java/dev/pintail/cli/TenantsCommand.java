package dev.pintail.cli;

import dev.pintail.cli.display.AccessView;
import dev.pintail.protocol.access.TenantReport;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "tenants",
        description = "Show what tenants may have, and what they have used. A user sees only their own.")
final class TenantsCommand implements Runnable {
    private final Invocation invocation;

    @Option(
            names = "--from",
            paramLabel = "DAY",
            description = "The first day to count, in UTC. Default: the first of the last day's month.")
    private @Nullable LocalDate from;

    @Option(names = "--to", paramLabel = "DAY", description = "The last day to count. Default: today.")
    private @Nullable LocalDate to;

    @Mixin
    private final FormatOption format = new FormatOption();

    @Mixin
    private final ServiceOption service = new ServiceOption();

    TenantsCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public void run() {
        FormatOption.Printer printer = format.printer(invocation.output());
        TenantReport report = service.start(invocation).client().tenants().report(from, to);
        printer.print(report.tenants(), () -> new AccessView(invocation.output()).tenants(report));
    }
}
