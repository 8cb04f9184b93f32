package dev.pintail.controlplane;

import com.google.common.base.Throwables;
import dev.pintail.controlplane.driver.PlannerWarmUp;
import dev.pintail.controlplane.home.Owners;
import dev.pintail.controlplane.replica.Leadership;
import dev.pintail.controlplane.tls.InternalPort;
import dev.pintail.protocol.error.PintailException;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.QuarkusBindException;
import io.quarkus.runtime.annotations.QuarkusMain;
import io.quarkus.vertx.http.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.Objects;

/**
 * The service's process. Once ready it prints one line on standard output, which names its URL. If it cannot start it
 * prints one line on standard error, and exits with 1.
 */
@QuarkusMain
public final class Main {

    private Main() {}

    public static void main(String[] arguments) {
        Settings settings;
        try {
            settings = Settings.from(System.getenv());
        } catch (PintailException e) {
            fail(e.failure().message());
            return;
        }
        PlannerWarmUp.start();
        System.setProperty("pintail.home", literal(settings.home().toString()));
        System.setProperty("quarkus.http.host", settings.host().getHostAddress());
        System.setProperty("quarkus.http.port", Integer.toString(settings.port()));
        System.setProperty("pintail.log-level", settings.logLevel());
        Quarkus.run(Service.class, (code, error) -> {
            if (error != null) {
                fail(explain(error, settings));
            }
            System.exit(code);
        });
    }

    /** Keeps Quarkus from reading a dollar sign as the start of an expression. */
    private static String literal(String value) {
        return value.replace("$", "$$");
    }

    private static String explain(Throwable error, Settings settings) {
        for (Throwable cause : Throwables.getCausalChain(error)) {
            String address = settings.url(settings.port()).getAuthority();
            switch (cause) {
                case PintailException known -> {
                    return known.failure().message();
                }
                case QuarkusBindException _ -> {
                    return "Cannot listen on " + address + ": the port is taken, or the address is not this machine's";
                }
                case FileSystemException file -> {
                    String reason = Objects.requireNonNullElse(
                            file.getReason(),
                            file instanceof AccessDeniedException ? "Permission denied" : "Not a folder");
                    return "Cannot use " + file.getFile() + ": " + reason;
                }
                default -> {}
            }
        }
        return "Cannot start: " + Throwables.getRootCause(error).getMessage();
    }

    private static void fail(String message) {
        System.err.println(message.strip().replaceAll("\\s*\\R\\s*", " "));
        System.exit(1);
    }

    /** What the main thread does while the service is up. */
    static final class Service implements QuarkusApplication {
        private final Settings settings;
        private final Owners owners;
        private final HttpServer server;
        private final InternalPort internal;
        private final Leadership leadership;
        private final Lifecycle lifecycle;

        Service(
                Settings settings,
                Owners owners,
                HttpServer server,
                InternalPort internal,
                Leadership leadership,
                Lifecycle lifecycle) {
            this.settings = settings;
            this.owners = owners;
            this.server = server;
            this.internal = internal;
            this.leadership = leadership;
            this.lifecycle = lifecycle;
        }

        @Override
        public int run(String... arguments) throws IOException {
            owners.announce(settings.url(server.getPort()));
            leadership.join(internal.address(), lifecycle);
            System.out.println("Listening on " + settings.url(server.getPort()));
            if (settings.exitsWithParent()) {
                Thread.ofPlatform().name("parent-watch").daemon().start(Service::exitAtEndOfInput);
            }
            Quarkus.waitForExit();
            return 0;
        }

        /** The parent holds the other end of standard input, which closes however the parent ends. */
        private static void exitAtEndOfInput() {
            try {
                System.in.transferTo(OutputStream.nullOutputStream());
            } catch (IOException ignored) {
                // A broken pipe means the same as a closed one.
            }
            Quarkus.asyncExit();
        }
    }
}
