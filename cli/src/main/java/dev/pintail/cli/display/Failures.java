package dev.pintail.cli.display;

import dev.pintail.cli.script.Script;
import dev.pintail.cli.script.Statement;
import dev.pintail.cli.terminal.Text;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.Origin;
import java.util.OptionalInt;

/** The one message that the user gets for a failure. */
public final class Failures {
    /** How many characters of a long line are shown on each side of the caret. */
    private static final int CONTEXT = 70;

    private Failures() {}

    public static String describe(Failure failure) {
        Origin origin = failure.origin();
        // The SDK's messages start with their origin.
        boolean placed = origin == null || failure.message().startsWith(origin + ":");
        return "Error: " + headline(failure) + (placed ? "" : "\nAt " + origin);
    }

    /** Also points at the place in the user's script: the exact one if it is known, and else the statement's start. */
    public static String describe(Failure failure, Statement statement) {
        Script script = statement.script();
        OptionalInt exact = failure.origin() == null ? OptionalInt.empty() : statement.offsetOf(failure.origin());
        String message = "Error: " + headline(failure);
        if (exact.isEmpty()) {
            return script.statements().size() == 1
                    ? message
                    : "%s\nIn the statement at line %s of %s"
                            .formatted(
                                    message,
                                    script.positionOf(statement.start()).line(),
                                    script.name());
        }
        int offset = exact.getAsInt();
        String before = shown(Text.tail(script.lineBefore(offset), CONTEXT));
        String after = shown(Text.head(script.lineFrom(offset), CONTEXT));
        return "%s\nAt %s of %s:\n  %s%s\n  %s^"
                .formatted(
                        message,
                        script.positionOf(offset),
                        script.name(),
                        before,
                        after,
                        " ".repeat(Text.width(before)));
    }

    static String headline(Failure failure) {
        return failure.message() + " [" + failure.code() + "]";
    }

    private static String shown(String sql) {
        return Text.printable(sql.replace('\t', ' '));
    }
}
