package dev.pintail.cli;

import dev.pintail.cli.display.AccessView;
import dev.pintail.protocol.secret.SecretName;
import dev.pintail.protocol.secret.SecretStatus;
import dev.pintail.sdk.client.SecretClient;
import java.io.Console;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

@Command(name = "secrets", description = "Set, list and delete the secrets that jobs refer to by name.")
final class SecretsCommand {
    /** Far more than the service takes, so that it is the one to say so, yet an endless input ends. */
    private static final int MOST_BYTES_READ = 1 << 20;

    private final Invocation invocation;

    @Option(
            names = "--tenant",
            paramLabel = "TENANT",
            scope = ScopeType.INHERIT,
            description = "Whose secrets they are. Default: your own tenant. Another takes an admin.")
    private @Nullable String tenant;

    @Mixin
    private final FormatOption format = new FormatOption();

    @Mixin
    private final ServiceOption service = new ServiceOption();

    SecretsCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Command(description = "Create or replace a secret. Its value is standard input, less one final line break.")
    void set(@Parameters(paramLabel = "NAME") String name) throws IOException {
        SecretName secret = new SecretName(name);
        byte[] value = value(secret);
        client().set(secret, value);
        invocation.messages().println("Set the secret " + secret);
    }

    @Command(description = "List the secrets' names. No value can be read back.")
    void list() {
        FormatOption.Printer printer = format.printer(invocation.output());
        List<SecretStatus> secrets = client().list();
        printer.print(secrets, () -> new AccessView(invocation.output()).secrets(secrets));
    }

    @Command(description = "Delete a secret. Running jobs keep its value.")
    void delete(@Parameters(paramLabel = "NAME") String name) {
        SecretName secret = new SecretName(name);
        client().delete(secret);
        invocation.messages().println("Deleted the secret " + secret);
    }

    @SuppressWarnings("SystemConsoleNull") // Since JDK 25 it is null again when there is no terminal.
    private byte[] value(SecretName secret) throws IOException {
        Console terminal = System.console();
        if (terminal != null && terminal.isTerminal()) {
            char[] typed = terminal.readPassword("Value of %s: ", secret);
            return typed == null ? new byte[0] : new String(typed).getBytes(StandardCharsets.UTF_8);
        }
        // With a character for each byte, so that the service sees what is not UTF-8.
        return new String(invocation.input().readNBytes(MOST_BYTES_READ), StandardCharsets.ISO_8859_1)
                .replaceFirst("\r?\n\\z", "")
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    private SecretClient client() {
        SecretClient own = service.start(invocation).client().secrets();
        return tenant == null ? own : own.ofTenant(tenant);
    }
}
