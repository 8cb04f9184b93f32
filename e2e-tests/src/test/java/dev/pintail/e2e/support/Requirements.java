package dev.pintail.e2e.support;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/**
 * What a test needs of its machine. A test that lacks something is skipped with the reason, unless {@code
 * PINTAIL_TEST_STRICT} is {@code true}, as in CI, when it fails.
 */
public final class Requirements {
    private Requirements() {}

    /** Ends the test unless the requirement is met. The reason says what is missing, as in "Docker is not running". */
    public static void require(boolean met, String reason) {
        if (Boolean.parseBoolean(System.getenv("PINTAIL_TEST_STRICT"))) {
            Assertions.assertTrue(met, reason);
        }
        Assumptions.assumeTrue(met, reason);
    }

    /** The value of an environment variable. */
    public static String variable(String name) {
        String value = System.getenv().getOrDefault(name, "");
        require(!value.isBlank(), name + " is not set");
        return value;
    }

    /** The first program on the path that has one of these names. */
    public static Path program(String... names) {
        Optional<Path> found = Stream.of(names)
                .flatMap(name ->
                        Stream.of(variable("PATH").split(File.pathSeparator)).map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
        require(found.isPresent(), String.join(" or ", names) + " is not on the path");
        return found.orElseThrow();
    }
}
