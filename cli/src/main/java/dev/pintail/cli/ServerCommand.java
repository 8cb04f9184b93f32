package dev.pintail.cli;

import dev.pintail.cli.terminal.Messages;
import dev.pintail.cli.terminal.Text;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.sdk.client.Environment;
import dev.pintail.sdk.embedded.EmbeddedService;
import java.net.URI;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "server", description = "Run the service until it is stopped.")
final class ServerCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Option(
            names = "--port",
            paramLabel = "N",
            converter = Converters.Port.class,
            description = "The port, or 0 for any. Default: PINTAIL_PORT, or else 7420.")
    private @Nullable Integer port;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "The address to listen on. Default: PINTAIL_HOST, or else loopback.")
    private @Nullable String host;

    ServerCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws InterruptedException {
        Environment environment = invocation.environment();
        if (port != null) {
            environment = environment.with("PINTAIL_PORT", port.toString());
        }
        if (host != null) {
            environment = environment.with("PINTAIL_HOST", host);
        }
        EmbeddedService service = invocation.own(
                EmbeddedService.serve(Launcher.distribution(), environment, invocation.messages()::println));
        String token = environment.variable("PINTAIL_TOKEN").isPresent()
                ? "PINTAIL_TOKEN"
                : environment.tokenFile().toString();
        invocation.output().println("Listening on " + service.address() + "\nThe token is in " + Text.printable(token));
        ConsoleLinks console = new ConsoleLinks(new Service(service::address, withOwnToken(environment)));
        invocation.output().println("The console is at " + console.plain());
        // Never to a log, where a ticket would be a secret left lying about.
        if (Launcher.standardError() == Messages.Device.TERMINAL) {
            invocation.messages().println("This link signs you in, once: " + console.signingIn());
        }
        int exitCode = service.awaitExit();
        throw new PintailException(ErrorCode.SERVICE_UNAVAILABLE, "The service stopped, with exit code " + exitCode);
    }

    /** The home's token is otherwise offered only to loopback, but this service is ours whatever its address. */
    private static Environment withOwnToken(Environment environment) {
        return environment.with("PINTAIL_TOKEN", environment.tokenFor(URI.create("http://127.0.0.1")));
    }
}
