package dev.pintail.cli.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Finds the semicolons that end statements. It knows only as much of Spark's lexical rules as can hide one: strings,
 * quoted names, comments, hints and blocks. Anything left open runs to the end of the script, for the parser to report.
 */
final class Splitter {
    private static final int NONE = -1;
    private static final Pattern BLOCK = Pattern.compile("(?i)BEGIN\\b(?!\\s*(?:;|TRANSACTION\\b))");

    private final Script script;
    private final String text;
    private int position;

    Splitter(Script script) {
        this.script = script;
        this.text = script.text();
    }

    List<Statement> statements() {
        List<Statement> statements = new ArrayList<>();
        for (skipBlanks(); !atEnd(); skipBlanks()) {
            int start = position;
            skipStatement();
            if (position > start) {
                statements.add(new Statement(script, start, Math.min(position, text.length())));
            }
            position++;
        }
        return statements;
    }

    /** The semicolons inside a {@code BEGIN ... END} block are its own. */
    private void skipStatement() {
        boolean block = BLOCK.matcher(text).region(position, text.length()).lookingAt();
        int depth = 0;
        String previous = "";
        while (!atEnd() && (depth > 0 || !at(";"))) {
            int start = position;
            skipToken();
            if (block) {
                String token =
                        text.substring(start, Math.min(position, text.length())).toUpperCase(Locale.ROOT);
                depth += nesting(previous, token);
                previous = token;
            }
            skipBlanks();
        }
    }

    /** Only BEGIN and CASE count as opening, so the word after any other END takes that END back. */
    private static int nesting(String previous, String token) {
        boolean afterEnd = previous.equals("END");
        return switch (token) {
            case "BEGIN" -> 1;
            case "CASE" -> afterEnd ? 0 : 1;
            case "END" -> -1;
            case "IF", "WHILE", "LOOP", "REPEAT", "FOR" -> afterEnd ? 1 : 0;
            default -> 0;
        };
    }

    /** Skips white space and comments, but stops at a comment that is never closed: that one is a mistake. */
    private void skipBlanks() {
        while (!atEnd()) {
            char next = text.charAt(position);
            if (Character.isWhitespace(next) || Character.isSpaceChar(next)) {
                position++;
            } else if (at("--")) {
                skipLineComment();
            } else if (opensComment(position) && endOfComment() != NONE) {
                position = endOfComment();
            } else {
                return;
            }
        }
    }

    private void skipLineComment() {
        while (!atEnd() && !at("\n") && !at("\r")) {
            position += at("\\\n") ? 2 : 1;
        }
    }

    private int endOfComment() {
        int depth = 0;
        int index = position;
        while (index < text.length()) {
            int change = opensComment(index) ? 1 : text.startsWith("*/", index) ? -1 : 0;
            depth += change;
            index += change == 0 ? 1 : 2;
            if (depth == 0) {
                return index;
            }
        }
        return NONE;
    }

    private void skipToken() {
        if (at("/*+")) {
            position += 3;
            for (skipBlanks(); !atEnd() && !at("*/"); skipBlanks()) {
                skipPlainToken();
            }
            position += 2;
        } else {
            skipPlainToken();
        }
    }

    private void skipPlainToken() {
        if (opensComment(position)) {
            position = text.length();
        } else if (at("'") || at("\"")) {
            skipString();
        } else if (at("`")) {
            skipVerbatim();
        } else if (at("r'") || at("R'") || at("r\"") || at("R\"")) {
            position++;
            skipVerbatim();
        } else if (atWord()) {
            while (atWord()) {
                position++;
            }
        } else {
            position++;
        }
    }

    /** A doubled quote needs no rule here or below: it reads as two neighbours with nothing between them. */
    private void skipString() {
        char quote = text.charAt(position++);
        while (!atEnd() && text.charAt(position) != quote) {
            position += at("\\") ? 2 : 1;
        }
        position++;
    }

    private void skipVerbatim() {
        int close = text.indexOf(text.charAt(position), position + 1);
        position = close < 0 ? text.length() : close + 1;
    }

    private boolean opensComment(int index) {
        return text.startsWith("/*", index) && !text.startsWith("/*+", index);
    }

    private boolean atWord() {
        return at("_") || (!atEnd() && Character.isLetterOrDigit(text.charAt(position)));
    }

    private boolean at(String prefix) {
        return text.startsWith(prefix, position);
    }

    private boolean atEnd() {
        return position >= text.length();
    }
}
