package dev.pintail.protocol.dag;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads strings as Spark's SQL writes them. */
public final class StringLiterals {
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|U(\\p{XDigit}{8})|([01][0-7]{2})|(.))|(''|\"\")", Pattern.DOTALL);

    private StringLiterals() {}

    /** The value of one literal, with its quotes. Throws if an escape is no character. */
    public static String unquote(String literal) {
        char first = literal.charAt(0);
        if (first == 'r' || first == 'R') {
            return literal.substring(2, literal.length() - 1);
        }
        return ESCAPE.matcher(literal.substring(1, literal.length() - 1))
                .replaceAll(escape -> Matcher.quoteReplacement(unescape(escape, first)));
    }

    private static String unescape(MatchResult escape, char quote) {
        String hex = escape.group(1) == null ? escape.group(2) : escape.group(1);
        if (hex != null) {
            int codePoint = Integer.parseUnsignedInt(hex, 16);
            if (!Character.isValidCodePoint(codePoint)) {
                throw new PintailException(ErrorCode.SYNTAX_ERROR, escape.group() + " is not a character");
            }
            return Character.toString(codePoint);
        }
        if (escape.group(3) != null) {
            return Character.toString(Integer.parseInt(escape.group(3), 8));
        }
        if (escape.group(5) != null) {
            return escape.group().charAt(0) == quote ? String.valueOf(quote) : escape.group();
        }
        return switch (escape.group(4)) {
            case "0" -> "\0";
            case "b" -> "\b";
            case "n" -> "\n";
            case "r" -> "\r";
            case "t" -> "\t";
            case "Z" -> "\032";
            // These keep their backslash, for LIKE.
            case "%", "_" -> escape.group();
            default -> escape.group(4);
        };
    }
}
