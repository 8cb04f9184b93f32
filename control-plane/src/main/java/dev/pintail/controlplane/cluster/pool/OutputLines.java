package dev.pintail.controlplane.cluster.pool;

import java.io.IOException;
import java.io.Reader;
import java.util.function.Consumer;

/** Reads what users' code prints, in memory that does not depend on how long its lines are. */
public final class OutputLines {
    private static final int LONGEST_LINE = 8192;

    private OutputLines() {}

    /** Passes on the next line, in pieces if it is long. Returns false if the text has ended. */
    public static boolean passNext(Reader text, Consumer<String> output) throws IOException {
        StringBuilder piece = new StringBuilder();
        try {
            for (int next = text.read(); next >= 0; next = text.read()) {
                piece.append((char) next);
                if (next == '\n') {
                    return true;
                }
                if (piece.length() >= LONGEST_LINE && !Character.isHighSurrogate((char) next)) {
                    pass(piece, output);
                }
            }
            return false;
        } finally {
            pass(piece, output);
        }
    }

    private static void pass(StringBuilder piece, Consumer<String> output) {
        piece.toString().lines().forEach(output);
        piece.setLength(0);
    }
}
