package dev.pintail.connectors.text;

/**
 * One record's text.
 *
 * @param line where it starts, from 1 for the first of the text that was read
 * @param wellQuoted whether each quote that opens a field is closed at that field's end
 */
public record TextRecord(String text, long line, boolean wellQuoted) {
    /** Fails if some of the record's bytes were not of the file's encoding. */
    public TextRecord checked() {
        if (text.indexOf(TextLayout.UNDECODABLE) >= 0) {
            throw new BadRecord(
                    line,
                    "the text is not UTF-8, or not in the encoding that was named. Set the option encoding, for"
                            + " example to windows-1252");
        }
        return this;
    }
}
