package dev.pintail.cli.program;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** A program that is ready to run: a jar or a class folder, and the class to start. */
public record Launchable(Path classes, String mainClass) {
    /** A jar, to be started at the given class or else at the one in its manifest. */
    public static Launchable ofJar(Path jar, Optional<String> mainClass) {
        try (JarFile file = new JarFile(jar.toFile())) {
            Optional<Manifest> manifest = Optional.ofNullable(file.getManifest());
            String main = mainClass
                    .or(() -> manifest.map(found -> found.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS)))
                    .orElseThrow(() -> new PintailException(
                            ErrorCode.INVALID_REQUEST, jar + " does not name a main class. Name one with --main"));
            return new Launchable(jar, main.strip());
        } catch (IOException e) {
            throw new PintailException(ErrorCode.BAD_FILE, "Cannot read " + jar + " as a jar: " + e.getMessage(), e);
        }
    }
}
