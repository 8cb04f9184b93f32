package dev.pintail.connectors.text;

import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Splits;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.StoredFile;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * How a file's bytes make lines.
 *
 * @param badBytes what becomes of bytes that are not of the encoding
 * @param lineSeparator what the user says that a line ends with; otherwise LF, CRLF and CR all do
 */
public record TextLayout(Charset charset, CodingErrorAction badBytes, Optional<String> lineSeparator) {
    public static TextLayout of(Options options) {
        Optional<String> separator = options.text("lineSep");
        if (separator.filter(String::isEmpty).isPresent()) {
            throw options.invalid("lineSep", "at least one character");
        }
        String option = options.text("encoding").isPresent() ? "encoding" : "charset";
        try {
            return new TextLayout(
                    Charset.forName(options.text(option).orElse("UTF-8")), CodingErrorAction.REPORT, separator);
        } catch (IllegalArgumentException unknown) {
            throw options.invalid(option, "the name of an encoding, such as UTF-8, UTF-16 or windows-1252");
        }
    }

    /** What ends each line of a write, whose encoding can only be UTF-8. */
    public static String lineEndOfWrite(Options options) {
        options.choice("encoding", "utf-8", "utf8");
        return of(options).lineSeparator().orElse("\n");
    }

    /** The same, for a format whose values never end in CR, so that one usual line ending is as good as another. */
    public TextLayout withAnyUsualEnding() {
        return new TextLayout(charset, badBytes, lineSeparator.filter(end -> !end.matches("\r?\n|\r")));
    }

    /** The same, for a format that reads bytes that are not of the encoding as U+FFFD. */
    public TextLayout replacingBadBytes() {
        return new TextLayout(charset, CodingErrorAction.REPLACE, lineSeparator);
    }

    /** Whether the kernel can read such a file as it is. */
    public boolean isPlain() {
        return charset.equals(StandardCharsets.UTF_8) && lineSeparator.isEmpty();
    }

    /** Chunks of about this size, where a line can be found without reading from the start, and else whole files. */
    public List<Split> splits(List<StoredFile> files, DataSize most) {
        boolean singleBytes = charset.canEncode()
                && charset.newEncoder().maxBytesPerChar() == 1
                && Arrays.equals("\n\",".getBytes(charset), "\n\",".getBytes(StandardCharsets.US_ASCII));
        List<Split> chunks = TextTable.chunks(files, most);
        return isPlain() || (singleBytes && lineSeparator.isEmpty()) ? chunks : Splits.merge(chunks);
    }

    public List<Split> splits(List<StoredFile> files) {
        return splits(files, TextTable.CHUNK);
    }

    CharsetDecoder decoder() {
        return charset.newDecoder().onMalformedInput(badBytes).onUnmappableCharacter(badBytes);
    }

    /** Says that a file's bytes are not text in this encoding. */
    String notText(StoredFile file) {
        return "%s is not %s text. If it is in another encoding, such as windows-1252 or UTF-16, set the option encoding"
                .formatted(file.location(), charset);
    }
}
