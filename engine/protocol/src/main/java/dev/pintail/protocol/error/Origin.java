package dev.pintail.protocol.error;

/** Where the user wrote something: a position in the SQL text, counted from 1. */
public record Origin(int line, int column) {
    @Override
    public String toString() {
        return "line " + line + ", column " + column;
    }
}
