package dev.pintail.connectors.lines;

import dev.pintail.connectors.format.LocalFile;
import dev.pintail.connectors.text.Compression;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Small local files of valid UTF-8, which between them hold some lines. Each has one or more, with LF between them. */
final class Pages {
    /** Small enough to stay in the processor's cache through each pass over it. */
    private static final int PAGE = 256 << 10;

    private static final DataSize LONGEST_LINE = DataSize.ofMebibytes(32);

    private final StoredFile source;
    private final long offset;
    private final Path folder;
    private final List<LocalFile> files = new ArrayList<>();

    /** Takes the place in the source where the lines start, and a folder to create. */
    Pages(StoredFile source, long offset, Path folder) {
        this.source = source;
        this.offset = offset;
        this.folder = folder;
    }

    /** Whether a line's ending stops at this byte, which must not be the last. */
    static boolean endsLine(byte[] bytes, int at) {
        return bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n');
    }

    List<LocalFile> files() {
        return files;
    }

    /** Copies all of the text. */
    void fill(InputStream text) throws IOException {
        // A table may have thousands of small files.
        byte[] buffer = new byte
                [Compression.isUsedBy(source)
                        ? PAGE
                        : (int) Math.min(PAGE, source.size().bytes() + 1)];
        int held = text.readNBytes(buffer, 0, buffer.length);
        while (held == buffer.length) {
            int whole = wholeLines(buffer);
            if (whole > 0) {
                write(buffer, whole);
                held -= whole;
                System.arraycopy(buffer, whole, buffer, 0, held);
            } else {
                buffer = grown(buffer);
            }
            held += text.readNBytes(buffer, held, buffer.length - held);
        }
        write(buffer, held);
    }

    private static int wholeLines(byte[] full) {
        int at = full.length - 2;
        while (at >= 0 && !endsLine(full, at)) {
            at--;
        }
        return at + 1;
    }

    private byte[] grown(byte[] buffer) {
        if (buffer.length >= LONGEST_LINE.bytes()) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED, source.location() + " has a line of " + LONGEST_LINE + " or more");
        }
        return Arrays.copyOf(buffer, (int) Math.min(2L * buffer.length, LONGEST_LINE.bytes()));
    }

    /** Decoding puts U+FFFD for bytes that are not UTF-8. */
    private void write(byte[] bytes, int length) throws IOException {
        String text = new String(bytes, 0, length, StandardCharsets.UTF_8);
        if (offset == 0 && files.isEmpty() && text.startsWith("\uFEFF")) {
            text = text.substring(1);
        }
        if (text.isEmpty()) {
            return;
        }
        if (text.indexOf('\r') >= 0) {
            text = text.replace("\r\n", "\n").replace('\r', '\n');
        }
        byte[] page = text.getBytes(StandardCharsets.UTF_8);
        Path path = Files.createDirectories(folder).resolve(files.size() + ".page");
        try (OutputStream file = Files.newOutputStream(path)) {
            file.write(page, 0, text.endsWith("\n") ? page.length - 1 : page.length);
        }
        files.add(new LocalFile(source, path, offset));
    }
}
