package dev.pintail.cli.display;

import static dev.pintail.cli.display.Table.Column.left;
import static dev.pintail.cli.display.Table.Column.right;

import dev.pintail.cli.terminal.Output;
import dev.pintail.cli.terminal.Text;
import dev.pintail.protocol.access.ApiKey;
import dev.pintail.protocol.access.AuditEntry;
import dev.pintail.protocol.access.TenantReport;
import dev.pintail.protocol.access.TenantReport.Declaration;
import dev.pintail.protocol.secret.SecretStatus;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keys, secrets, tenants and the audit log, laid out for people. */
public final class AccessView {
    private final Output output;

    public AccessView(Output output) {
        this.output = output;
    }

    /** One line a key. */
    public void keys(List<ApiKey> keys, Instant now) {
        Table table = new Table(
                List.of(
                        left("id"),
                        left("name"),
                        left("tenant"),
                        left("role"),
                        left("created"),
                        left("by"),
                        left("state")),
                output);
        for (ApiKey key : keys) {
            table.add(List.of(
                    key.id(),
                    key.name(),
                    key.tenant(),
                    Text.word(key.role()),
                    Text.time(key.created()),
                    key.creator(),
                    state(key, now)));
        }
        table.flush();
    }

    /** One line a secret. */
    public void secrets(List<SecretStatus> secrets) {
        Table table = new Table(List.of(left("name"), left("set")), output);
        secrets.forEach(secret -> table.add(List.of(secret.name().text(), Text.time(secret.updated()))));
        table.flush();
    }

    /** One line an entry. */
    public void audit(List<AuditEntry> entries) {
        Table table =
                new Table(List.of(right("number"), left("time"), left("who"), left("action"), left("subject")), output);
        for (AuditEntry entry : entries) {
            table.add(List.of(
                    String.valueOf(entry.number()),
                    Text.time(entry.time()),
                    entry.actor(),
                    entry.action(),
                    entry.subject()));
        }
        table.flush();
    }

    /** The declarations, and then the use. */
    public void tenants(TenantReport report) {
        declarations(report.tenants());
        output.println("\nJobs that ended from " + report.from() + " to " + report.to() + ", UTC");
        Table table =
                new Table(List.of(left("tenant"), right("jobs"), right("core-seconds"), right("GB-seconds")), output);
        for (TenantReport.Entry tenant : report.tenants()) {
            TenantReport.Usage usage = tenant.usage();
            table.add(List.of(
                    tenant.name(),
                    String.valueOf(usage.jobs()),
                    amount(usage.cost().coreSeconds()),
                    amount(usage.cost().gigabyteSeconds())));
        }
        table.flush();
    }

    private void declarations(List<TenantReport.Entry> tenants) {
        Table table = new Table(
                List.of(
                        left("tenant"),
                        right("unfinished jobs"),
                        right("memory"),
                        right("weight"),
                        left("reads"),
                        left("reads and writes"),
                        left("storage identity")),
                output);
        for (TenantReport.Entry tenant : tenants) {
            Declaration declared = tenant.declaration();
            if (declared != null) {
                table.add(List.of(
                        tenant.name(),
                        tenant.unfinishedJobs() + " of " + declared.jobs(),
                        tenant.memory() + (declared.memory() == null ? "" : " of " + declared.memory()),
                        String.valueOf(declared.weight()),
                        String.join(", ", declared.readOnly()),
                        String.join(", ", declared.readWrite()),
                        Stream.of(declared.serviceAccount(), declared.storageSecret())
                                .filter(Objects::nonNull)
                                .collect(Collectors.joining(", "))));
            }
        }
        table.flush();
    }

    private static String state(ApiKey key, Instant now) {
        if (key.revoked() != null) {
            return "revoked " + Text.time(key.revoked());
        }
        if (key.expires() == null) {
            return "good";
        }
        return (now.isBefore(key.expires()) ? "good until " : "expired ") + Text.time(key.expires());
    }

    private static String amount(double amount) {
        return String.format(Locale.ROOT, "%,.1f", amount);
    }
}
