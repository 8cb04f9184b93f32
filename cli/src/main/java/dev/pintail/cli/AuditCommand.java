package dev.pintail.cli;

import dev.pintail.cli.display.AccessView;
import dev.pintail.protocol.access.AuditEntry;
import dev.pintail.sdk.client.TenantClient;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "audit", description = "List what admins have done, newest first.")
final class AuditCommand implements Runnable {
    private static final int PAGE_SIZE = 1000;

    private final Invocation invocation;

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "How many to list. Default: 50.")
    private int limit = 50;

    @Mixin
    private final FormatOption format = new FormatOption();

    @Mixin
    private final ServiceOption service = new ServiceOption();

    AuditCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public void run() {
        FormatOption.Printer printer = format.printer(invocation.output());
        List<AuditEntry> entries = newest(service.start(invocation).client().tenants());
        printer.print(entries, () -> new AccessView(invocation.output()).audit(entries));
    }

    private List<AuditEntry> newest(TenantClient client) {
        List<AuditEntry> entries = new ArrayList<>();
        List<AuditEntry> page;
        do {
            page = client.audit(
                    Math.min(PAGE_SIZE, limit - entries.size()),
                    entries.isEmpty() ? null : entries.getLast().number());
            entries.addAll(page);
        } while (page.size() == PAGE_SIZE && entries.size() < limit);
        return entries;
    }
}
