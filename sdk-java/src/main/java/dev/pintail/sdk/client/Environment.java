package dev.pintail.sdk.client;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the environment variables say about where Pintail keeps its state and how to be let in to a service. */
public final class Environment {
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[(::1|(0:){7}1)]");

    private final Map<String, String> variables;

    public Environment(Map<String, String> variables) {
        this.variables = Map.copyOf(variables);
    }

    /** The environment of this process. */
    public static Environment system() {
        return new Environment(System.getenv());
    }

    /** A copy in which the variable has this value. */
    public Environment with(String name, String value) {
        Map<String, String> changed = new HashMap<>(variables);
        changed.put(name, value);
        return new Environment(changed);
    }

    public Map<String, String> variables() {
        return variables;
    }

    /** The value of a variable. One that is set to nothing counts as unset. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(variables.get(name)).filter(value -> !value.isBlank());
    }

    /** {@code PINTAIL_HOME}, or {@code ~/.pintail}. */
    public Path home() {
        return variable("PINTAIL_HOME")
                .map(Path::of)
                .orElseGet(() -> Path.of(System.getProperty("user.home"), ".pintail"))
                .toAbsolutePath();
    }

    /** Where a service on this machine keeps the token that it generated. */
    public Path tokenFile() {
        return home().resolve("token");
    }

    /**
     * {@code PINTAIL_TOKEN} or, for a service on loopback, the contents of {@link #tokenFile}. That file unlocks the
     * user's own service, so it is never offered to another host.
     */
    public String tokenFor(URI service) {
        return variable("PINTAIL_TOKEN")
                .orElseGet(() -> storedTokenFor(service))
                .strip();
    }

    private String storedTokenFor(URI service) {
        if (service.getHost() == null || !LOOPBACK.matcher(service.getHost()).matches()) {
            throw new PintailException(
                    ErrorCode.UNAUTHENTICATED, "Set PINTAIL_TOKEN to the token of the service at " + service);
        }
        try {
            return Files.readString(tokenFile());
        } catch (IOException e) {
            throw new PintailException(
                    ErrorCode.UNAUTHENTICATED,
                    "Cannot read a token from %s. Set PINTAIL_TOKEN, or the PINTAIL_HOME of the service at %s"
                            .formatted(tokenFile(), service),
                    e);
        }
    }
}
