package dev.pintail.e2e.golden;

import dev.pintail.protocol.error.Failure;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shortens failures to what those of one cause have in common. */
final class Causes {
    private static final Pattern QUOTED_SQL =
            Pattern.compile("Pintail does not support this SQL: (\\W*\\w+(?: [a-zA-Z][a-zA-Z.]*)?).*");
    private static final int LENGTH = 90;

    private Causes() {}

    static String of(Failure failure) {
        String message = failure.message().lines().findFirst().orElse("");
        Matcher sql = QUOTED_SQL.matcher(message);
        String gist = switch (failure.code()) {
            case UNKNOWN_FUNCTION -> message.replaceFirst("[.;:] .*", "").toLowerCase(Locale.ROOT);
            case UNKNOWN_COLUMN, UNKNOWN_TABLE, AMBIGUOUS_NAME, SYNTAX_ERROR -> "";
            default -> sql.matches() ? sql.group(1).toUpperCase(Locale.ROOT) : message.replaceAll("\\b\\d+\\b", "N");
        };
        return (failure.code() + " " + gist.substring(0, Math.min(gist.length(), LENGTH))).strip();
    }
}
