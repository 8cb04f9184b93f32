package dev.pintail.cli;

import dev.pintail.cli.display.AccessView;
import dev.pintail.cli.terminal.Text;
import dev.pintail.protocol.access.ApiKey;
import dev.pintail.protocol.access.KeyRequest;
import dev.pintail.protocol.access.NewKey;
import dev.pintail.protocol.access.Role;
import dev.pintail.sdk.client.TenantClient;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "keys", description = "Create, list and revoke API keys.")
final class KeysCommand {
    private final Invocation invocation;

    @Mixin
    private final FormatOption format = new FormatOption();

    @Mixin
    private final ServiceOption service = new ServiceOption();

    KeysCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Command(description = "Create a key, and print it. It cannot be shown again.")
    void create(
            @Parameters(paramLabel = "NAME", description = "What the key is for.") String name,
            @Option(
                            names = "--tenant",
                            paramLabel = "TENANT",
                            required = true,
                            description = "Whose key it is. The tenant 'default' always exists.")
                    String tenant,
            @Option(
                            names = "--role",
                            paramLabel = "ROLE",
                            defaultValue = "user",
                            description = "user (the default), or admin, who operates the whole service.")
                    Role role,
            @Option(
                            names = "--expires-in",
                            paramLabel = "TIME",
                            description = "How long it lasts, such as 12h or 90d. Default: until it is revoked.")
                    @Nullable
                    Duration lifetime) {
        FormatOption.Printer printer = format.printer(invocation.output());
        NewKey created = client().createKey(new KeyRequest(name, tenant, role, lifetime));
        printer.print(List.of(created), () -> {
            invocation.output().println(Text.printable(created.secret()));
            invocation
                    .messages()
                    .println("Created the key " + created.key().id() + ". Keep it now: it cannot be shown again");
        });
    }

    @Command(description = "List every key, oldest first.")
    void list() {
        FormatOption.Printer printer = format.printer(invocation.output());
        List<ApiKey> keys = client().keys();
        printer.print(keys, () -> new AccessView(invocation.output()).keys(keys, Instant.now()));
    }

    @Command(description = "Revoke a key, with its sign-ins, links and open requests. Its jobs run on.")
    void revoke(@Parameters(paramLabel = "ID") String id) {
        FormatOption.Printer printer = format.printer(invocation.output());
        ApiKey key = client().revokeKey(id);
        printer.print(
                List.of(key),
                () -> invocation.messages().println("Revoked the key " + key.id() + " (" + key.name() + ")"));
    }

    private TenantClient client() {
        return service.start(invocation).client().tenants();
    }
}
