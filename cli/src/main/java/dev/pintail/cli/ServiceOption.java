package dev.pintail.cli;

import dev.pintail.cli.session.Connection;
import dev.pintail.sdk.client.Environment;
import dev.pintail.sdk.client.ServiceClient;
import dev.pintail.sdk.embedded.EmbeddedService;
import java.net.URI;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** Chooses the service that a command uses. */
final class ServiceOption {
    @Option(
            names = "--server",
            paramLabel = "URL",
            scope = ScopeType.INHERIT,
            description = "The service to use. Default: PINTAIL_URL, or else an embedded one.")
    private @Nullable URI server;

    /** The service that the user named, if any. */
    Optional<URI> url(Environment environment) {
        try {
            return Optional.ofNullable(server)
                    .or(() -> environment.variable("PINTAIL_URL").map(Converters::url));
        } catch (TypeConversionException e) {
            throw new UsageException("PINTAIL_URL is wrong: " + e.getMessage());
        }
    }

    /** Returns at once, so that the command's own work overlaps the start of an embedded service. */
    Connection connect(Invocation invocation) {
        Environment environment = invocation.environment();
        Optional<URI> url = url(environment);
        Supplier<ServiceClient> client = url.isPresent()
                ? () -> new ServiceClient(url.get(), environment.tokenFor(url.get()))
                : invocation.own(EmbeddedService.start(Launcher.distribution(), environment))::client;
        return invocation.own(new Connection(client, invocation.messages()));
    }
}
