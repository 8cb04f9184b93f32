package dev.pintail.cli.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiscreetHistoryTest {
    @Test
    void anEntryWithAPasswordIsRunButNotSaved(@TempDir Path folder) throws IOException {
        String secret = "SELECT 1; CREATE TEMPORARY VIEW v USING jdbc OPTIONS (password /* mine */ 'hunter2');";
        Path file = folder.resolve("history");
        try (Terminal terminal = new DumbTerminal(
                new ByteArrayInputStream((secret + "\nSELECT 2;\n").getBytes(UTF_8)),
                OutputStream.nullOutputStream())) {
            LineReader reader = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .history(new DiscreetHistory())
                    .variable(LineReader.HISTORY_FILE, file)
                    .build();
            assertThat(reader.readLine()).isEqualTo(secret);
            reader.readLine();
            reader.getHistory().save();
        }
        assertThat(file).content().contains("SELECT 2;").doesNotContain("hunter2");
    }
}
