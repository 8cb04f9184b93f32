package dev.pintail.sdk.code;

import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.code.Code;
import dev.pintail.protocol.code.Program;
import dev.pintail.sdk.client.ServiceClient;
import dev.pintail.sdk.runtime.Step;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Uploads code and values to one service, skipping whatever it has already. Thread-safe. */
public final class Shipper {
    /** A service drops artifacts that have long gone unused, and asking for one counts as a use. */
    private static final Duration TRUST = Duration.ofMinutes(10);

    private final ServiceClient client;
    private final Map<Artifact, Instant> confirmed = new ConcurrentHashMap<>();
    private final UserJars jars = new UserJars();

    public Shipper(ServiceClient client) {
        this.client = client;
    }

    /**
     * Uploads the step, and the user's classes and libraries.
     *
     * @throws PintailException as {@link Closures#check} does, before anything is uploaded
     */
    public Code code(Step step, String description) {
        Serialised serialised = Serialised.of(step);
        UserJars.Needed needed = jars.forStep(serialised.mentions());
        List<Artifact> classPath = uploadAll(needed.jars());
        return new Code(upload(serialised.content()), classPath, description, false, needed.secrets());
    }

    /**
     * Uploads a serialised value, which steps that are shipped later can read.
     *
     * @throws PintailException as {@link Closures#check} does
     */
    public Artifact share(Object value) {
        Serialised serialised = Serialised.of(value);
        jars.addShared(serialised.mentions());
        return upload(serialised.content());
    }

    public Artifact upload(byte[] content) {
        return upload(Content.of(content));
    }

    /** Uploads a whole program. Its class path holds jars and class folders. */
    public Program program(List<Path> classPath, String mainClass, List<String> arguments) {
        return new Program(uploadAll(ClassPath.of(classPath).jars()), mainClass, arguments);
    }

    private List<Artifact> uploadAll(List<Content> contents) {
        return contents.stream().map(this::upload).distinct().toList();
    }

    private Artifact upload(Content content) {
        Artifact artifact = content.artifact();
        Instant now = Instant.now();
        if (confirmed.getOrDefault(artifact, Instant.MIN).isBefore(now.minus(TRUST))) {
            if (!client.hasArtifact(artifact)) {
                client.putArtifact(artifact, content.bytes().get());
            }
            confirmed.put(artifact, now);
        }
        return artifact;
    }
}
