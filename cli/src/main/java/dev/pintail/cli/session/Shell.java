package dev.pintail.cli.session;

import dev.pintail.cli.display.Failures;
import dev.pintail.cli.script.Script;
import dev.pintail.cli.script.Statement;
import dev.pintail.cli.terminal.Messages;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.regex.Pattern;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The interactive prompt. Ctrl-C drops what is being typed, or cancels what is running, and never ends the shell. */
public final class Shell {
    private static final Pattern EXIT = Pattern.compile("(?i)\\s*(exit|quit|\\\\q)[\\s;]*");

    private final Connection connection;
    private final StatementRunner runner;
    private final Messages messages;
    private final Path history;

    public Shell(Connection connection, StatementRunner runner, Messages messages, Path history) {
        this.connection = connection;
        this.runner = runner;
        this.messages = messages;
        this.history = history;
    }

    /** Reads and runs statements until the user leaves. */
    public void run() throws IOException {
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .encoding(StandardCharsets.UTF_8)
                .graphemeCluster(false)
                .build()) {
            Thread shell = Thread.currentThread();
            terminal.handle(Terminal.Signal.INT, _ -> interrupt(shell));
            LineReader reader = reader(terminal);
            messages.println("End each statement with a semicolon. Ctrl-C cancels one, and Ctrl-D leaves.");
            for (String entry = read(reader); !EXIT.matcher(entry).matches(); entry = read(reader)) {
                run(new Script("the input", entry));
            }
        }
    }

    private void run(Script entry) {
        try {
            for (Statement statement : entry.statements()) {
                if (runner.run(statement).isPresent()) {
                    return;
                }
            }
        } catch (PintailException e) {
            // Ctrl-C while the service is still starting. Any other failure here leaves nothing to run statements on.
            if (e.failure().code() != ErrorCode.CANCELLED) {
                throw e;
            }
        }
    }

    private void interrupt(Thread shell) {
        shell.interrupt();
        try {
            connection.cancel();
        } catch (PintailException e) {
            messages.println(Failures.describe(e.failure()));
        }
    }

    private static String read(LineReader reader) {
        Thread.interrupted(); // A Ctrl-C that came too late for the last statement is not meant for the next.
        try {
            return reader.readLine("pintail> ");
        } catch (UserInterruptException e) {
            return "";
        } catch (EndOfFileException e) {
            return "exit";
        }
    }

    private LineReader reader(Terminal terminal) {
        LineReaderBuilder reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(new UntilSemicolon())
                .history(new DiscreetHistory())
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "     ... ")
                // Otherwise "!" and "\" in SQL would be rewritten as a Unix shell rewrites them.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .option(LineReader.Option.INSERT_TAB, true);
        try {
            createPrivately(history);
            reader.variable(LineReader.HISTORY_FILE, history);
        } catch (IOException e) {
            messages.println("History will not be saved: cannot create " + history);
        }
        return reader.build();
    }

    /** Statements can hold secrets. */
    private static void createPrivately(Path file) throws IOException {
        if (Files.notExists(file)) {
            Files.createDirectories(
                    file.getParent(),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
    }

    private static final class UntilSemicolon extends DefaultParser {
        @Override
        public ParsedLine parse(String entry, int cursor, ParseContext context) {
            if (context == ParseContext.ACCEPT_LINE
                    && !EXIT.matcher(entry).matches()
                    && !new Script("", entry).isComplete()) {
                throw new EOFError(-1, -1, "The statement has no semicolon yet");
            }
            return super.parse(entry, cursor, context);
        }
    }
}
