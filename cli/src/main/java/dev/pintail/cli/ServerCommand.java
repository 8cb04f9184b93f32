package dev.pintail.cli;

import dev.pintail.cli.terminal.Messages;
import dev.pintail.cli.terminal.Text;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.sdk.client.Environment;
import dev.pintail.sdk.embedded.EmbeddedService;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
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

    @Option(
            names = "--allow",
            paramLabel = "FOLDER",
            description =
                    "Let jobs read and write under this folder. Repeatable. Default: PINTAIL_ALLOW, or else none.")
    private List<Path> writable = new ArrayList<>();

    @Option(
            names = "--allow-read",
            paramLabel = "FOLDER",
            description = "Let jobs read under this folder. Repeatable. Default: PINTAIL_ALLOW_READ, or else none.")
    private List<Path> readable = new ArrayList<>();

    ServerCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws InterruptedException {
        Environment environment = invocation.environment().with("PINTAIL_EMBEDDED", "false");
        environment = withFolders(environment, "PINTAIL_ALLOW", writable);
        environment = withFolders(environment, "PINTAIL_ALLOW_READ", readable);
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
        ConsoleLinks console = new ConsoleLinks(Service.at(service::address, withOwnToken(environment)));
        invocation.output().println("The console is at " + console.plain());
        // Never to a log, where a ticket would be a secret left lying about.
        if (Launcher.standardError() == Messages.Device.TERMINAL) {
            invocation.messages().println("This link signs you in, once: " + console.signingIn());
        }
        int exitCode = service.awaitExit();
        throw new PintailException(ErrorCode.SERVICE_UNAVAILABLE, "The service stopped, with exit code " + exitCode);
    }

    private static Environment withFolders(Environment environment, String variable, List<Path> folders) {
        return folders.isEmpty()
                ? environment
                : environment.with(
                        variable,
                        folders.stream().map(ServerCommand::listed).collect(Collectors.joining(File.pathSeparator)));
    }

    private static String listed(Path folder) {
        // An empty name, as from an unset variable, would mean the working directory.
        if (folder.toString().isEmpty() || !Files.isDirectory(folder)) {
            throw new UsageException("Cannot allow '" + folder + "', which is not a folder");
        }
        String absolute = folder.toAbsolutePath().toString();
        if (absolute.contains(File.pathSeparator)) {
            throw new UsageException("Cannot allow " + absolute + ", whose path holds '" + File.pathSeparator + "'");
        }
        return absolute;
    }

    /** The home's token is otherwise offered only to loopback, but this service is ours whatever its address. */
    private static Environment withOwnToken(Environment environment) {
        return environment.with("PINTAIL_TOKEN", environment.tokenFor(URI.create("http://127.0.0.1")));
    }
}
