package dev.pintail.sdk.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Functions from a real JShell, run from their jars alone. */
class SnippetsTest {
    private static final String HANDOVER = "pintail.test.function";

    private final ClassLoader testLoader = Thread.currentThread().getContextClassLoader();
    private final JShell shell = JShell.builder().executionEngine("local").build();
    private final UserJars jars = new UserJars();

    @TempDir
    private Path folder;

    @AfterEach
    void closeShell() {
        shell.close();
        System.getProperties().remove(HANDOVER);
        Thread.currentThread().setContextClassLoader(testLoader);
    }

    @Test
    void aFunctionGetsTheDefinitionsAndValuesThatHoldNow() throws Exception {
        evaluate(
                "int factor = 2;",
                "Object session = new Object();",
                "record Box(int value) implements java.io.Serializable { int scaled() { return value * factor; } }",
                "Box box = new Box(10);",
                "int compute() { return box.scaled(); }");
        assertThat(runElsewhere("session == null ? null : () -> compute()")).isEqualTo(20);

        evaluate("factor = 3;", "int compute() { return box.scaled() + 1; }");
        assertThat(runElsewhere("() -> compute()")).isEqualTo(31);

        assertThatThrownBy(() -> runElsewhere("() -> session"))
                .hasMessageContainingAll("the variable 'session'", "java.lang.Object");
    }

    private void evaluate(String... snippets) {
        for (String snippet : snippets) {
            assertThat(shell.eval(snippet).get(0).status()).as(snippet).isEqualTo(Snippet.Status.VALID);
        }
    }

    private Object runElsewhere(String function) throws Exception {
        evaluate(
                "interface Task extends java.util.function.Supplier<Object>, java.io.Serializable {}",
                "{ Task task = %s; System.getProperties().put(\"%s\", task); }".formatted(function, HANDOVER));
        Serialised serialised = Serialised.of(System.getProperties().get(HANDOVER));
        List<Content> all = jars.forStep(serialised.mentions()).jars();
        Path jar = Files.write(
                Files.createTempFile(folder, "snippets", ".jar"),
                all.get(all.size() - 1).bytes().get());
        try (URLClassLoader executor = new URLClassLoader(new URL[] {jar.toUri().toURL()}, testLoader)) {
            InputStream bytes =
                    new ByteArrayInputStream(serialised.content().bytes().get());
            return ((Supplier<?>) SnippetValues.read(bytes, executor)).get();
        }
    }
}
