package dev.pintail.cli;

import java.io.PrintStream;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jdk.jshell.tool.JavaShellToolBuilder;

/**
 * JShell on a script from standard input. The {@code jshell} command succeeds whatever becomes of the snippets, so this
 * runs the same tool, and watches its own messages apart from what the snippets print.
 */
public final class PipedShell {
    private PipedShell() {}

    /** Takes the options of {@code jshell}. */
    public static void main(String[] options) throws Exception {
        Complaints complaints = new Complaints();
        int status = JavaShellToolBuilder.builder()
                .locale(Locale.ROOT)
                .err(complaints, System.err)
                .start(Stream.concat(Stream.of(options), Stream.of("-")).toArray(String[]::new));
        System.exit(status == 0 && complaints.failed ? ExitCode.USER : status);
    }

    private static final class Complaints extends PrintStream {
        /** Warnings come the same way. */
        private static final Pattern FAILURE = Pattern.compile("^(Error:|Exception )", Pattern.MULTILINE);

        private volatile boolean failed;

        Complaints() {
            super(System.err, true, System.err.charset());
        }

        @Override
        @SuppressWarnings("AnnotateFormatMethod") // The formats are JShell's, and no caller is ours to check.
        public PrintStream format(String format, Object... arguments) {
            String message = String.format(Locale.ROOT, format, arguments);
            if (FAILURE.matcher(message).find()) {
                failed = true;
            }
            print(message);
            return this;
        }
    }
}
