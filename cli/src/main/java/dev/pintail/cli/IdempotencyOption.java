package dev.pintail.cli;

import dev.pintail.protocol.json.RequestHeaders;
import dev.pintail.sdk.client.Environment;
import dev.pintail.sdk.client.ServiceClient;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that makes a command safe to run again. */
final class IdempotencyOption {
    @Option(
            names = "--idempotency-key",
            paramLabel = "KEY",
            description = "Name the work, so that running this again repeats only the jobs that failed.")
    private @Nullable String key;

    boolean isGiven() {
        return key != null;
    }

    ServiceClient addTo(ServiceClient client) {
        return client.withIdempotencyKey(key);
    }

    /** The environment in which a program's session obeys the option. */
    Environment addTo(Environment environment) {
        return key == null ? environment : environment.with("PINTAIL_IDEMPOTENCY_KEY", RequestHeaders.checkKey(key));
    }
}
