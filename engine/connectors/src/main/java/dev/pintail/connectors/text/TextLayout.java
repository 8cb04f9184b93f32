package dev.pintail.connectors.text;

import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Splits;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.StoredFile;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * How a file's bytes make lines.
 *
 * @param lineSeparator what the user says that a line ends with; otherwise LF, CRLF and CR all do
 */
public record TextLayout(Charset charset, Optional<String> lineSeparator) {
    /** Stands for bytes that are not of the encoding. Unicode sets it aside, so that text never holds it. */
    static final char UNDECODABLE = '\uFFFF';

    public static TextLayout of(Options options) {
        Optional<String> separator = options.text("lineSep");
        if (separator.filter(String::isEmpty).isPresent()) {
            throw options.invalid("lineSep", "at least one character");
        }
        String option = options.text("encoding").isPresent() ? "encoding" : "charset";
        try {
            return new TextLayout(Charset.forName(options.text(option).orElse("UTF-8")), separator);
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
        return new TextLayout(charset, lineSeparator.filter(end -> !end.matches("\r?\n|\r")));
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

    Reader reader(InputStream content) {
        return new InputStreamReader(
                content,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODABLE)));
    }

    /** Text in which bytes that are not of the encoding have become U+FFFD. */
    public static String withReplacements(String decoded) {
        return decoded.replace(UNDECODABLE, '\uFFFD');
    }
}
