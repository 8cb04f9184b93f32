package dev.pintail.protocol.code;

import dev.pintail.protocol.secret.SecretName;
import java.util.List;

/**
 * A user's whole program, to be run in the service.
 *
 * @param classPath jars, in order
 * @param secrets those whose values it may read itself
 */
public record Program(List<Artifact> classPath, String mainClass, List<String> arguments, List<SecretName> secrets) {
    public Program(List<Artifact> classPath, String mainClass, List<String> arguments) {
        this(classPath, mainClass, arguments, List.of());
    }

    public Program withSecrets(List<SecretName> names) {
        return new Program(classPath, mainClass, arguments, names);
    }
}
