package dev.pintail.e2e.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Project;
import dev.pintail.e2e.support.Testbed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EndToEnd
class GuidesTest {
    private final Testbed testbed;

    GuidesTest(Testbed testbed) {
        this.testbed = testbed;
    }

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/sdk.md", "docs/datasets.md"})
    void theJavaOnAPageRunsAndPrintsWhatItSays(String page) throws IOException {
        List<Guide.Program> programs = new Guide(Files.readString(Project.ROOT.resolve(page))).programs();

        assertThat(programs).as("the blocks of Java in %s", page).isNotEmpty();
        for (Guide.Program program : programs) {
            Pintail pintail = testbed.command();
            Path file = Files.writeString(pintail.folder().resolve("Snippets.java"), program.source());

            List<String> output = pintail.run("run", file.toString()).lines();

            if (!program.promisedOutput().isEmpty()) {
                assertThat(output).as("the output of %s", page).containsSubsequence(program.promisedOutput());
            }
        }
    }
}
