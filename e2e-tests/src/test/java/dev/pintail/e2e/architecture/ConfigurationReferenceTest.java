package dev.pintail.e2e.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.support.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The configuration page and the service's code name the same variables. */
class ConfigurationReferenceTest {
    private static final Pattern VARIABLE = Pattern.compile("PINTAIL_[A-Z_]+");

    /** These are read as properties. */
    private static final Set<String> NOT_IN_THE_CODE = Set.of("PINTAIL_EXECUTOR_HOME", "PINTAIL_SDK_HOME");

    @Test
    void everyVariableIsDescribedAndEveryOneDescribedExists() throws IOException {
        Set<String> expected = new TreeSet<>(NOT_IN_THE_CODE);
        expected.addAll(variablesIn("control-plane/src/main/java"));
        expected.addAll(variablesIn("engine/protocol/src/main/java/dev/pintail/protocol/task"));

        assertThat(variablesIn("docs/configuration.md")).containsExactlyInAnyOrderElementsOf(expected);
    }

    private static Set<String> variablesIn(String path) throws IOException {
        Set<String> variables = new TreeSet<>();
        try (Stream<Path> files = Files.walk(Project.ROOT.resolve(path))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                VARIABLE.matcher(Files.readString(file)).results().forEach(match -> variables.add(match.group()));
            }
        }
        return variables;
    }
}
