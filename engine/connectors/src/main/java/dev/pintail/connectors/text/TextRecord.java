package dev.pintail.connectors.text;

/**
 * One record's text.
 *
 * @param line where it starts, from 1 for the first of the text that was read
 * @param wellQuoted whether each quote that opens a field is closed at that field's end
 */
public record TextRecord(String text, long line, boolean wellQuoted) {}
