package dev.pintail.connectors.text;

import com.google.common.io.ByteStreams;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The start of a text file, less any byte order mark.
 *
 * @param whole whether that is all of the file
 */
public record TextHead(StoredFile file, String text, boolean whole) {
    private static final int TYPICAL_COMPRESSION = 4;

    /** A zstd block yields nothing until all of it has been read. */
    private static final int LARGEST_BLOCK = 129 << 10;

    /** How Parquet, a workbook and most other binary files start. */
    private static final Pattern BINARY = Pattern.compile("PAR1\\x15|PK\\x03\\x04|(?s:.{0,7})\\x00");

    public static TextHead read(Storage storage, StoredFile file, TextLayout layout, DataSize limit) {
        byte[] bytes = bytes(storage, file, limit);
        boolean whole = bytes.length < limit.bytes() && file.size().bytes() <= storedBytes(file, limit);
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        boolean failed =
                layout.decoder().decode(ByteBuffer.wrap(bytes), decoded, whole).isError();
        String text = decoded.flip().toString();
        if (failed || BINARY.matcher(text).lookingAt()) {
            throw new PintailException(ErrorCode.BAD_FILE, layout.notText(file));
        }
        return new TextHead(file, text.replaceFirst("^\uFEFF", ""), whole);
    }

    /** The start of a file's content, once it is decompressed. */
    static byte[] bytes(Storage storage, StoredFile file, DataSize limit) {
        byte[] stored = storage.read(
                file,
                new ByteRange(0, Math.min(storedBytes(file, limit), file.size().bytes())));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (InputStream content = Compression.decode(file, new ByteArrayInputStream(stored))) {
            ByteStreams.limit(content, limit.bytes()).transferTo(bytes);
        } catch (IOException e) {
            if (stored.length == file.size().bytes() || bytes.size() == 0) {
                throw Compression.damaged(file, e);
            }
        }
        return bytes.toByteArray();
    }

    private static long storedBytes(StoredFile file, DataSize limit) {
        return Compression.isUsedBy(file) ? Math.max(limit.bytes(), LARGEST_BLOCK) : limit.bytes();
    }

    /** Whether some text, which may stop anywhere, has a CR alone or more than one kind of line break. */
    public static boolean hasOddLineEndings(String text) {
        boolean crlf = false;
        boolean lf = false;
        for (int at = 0; at < text.length() - 1; at++) {
            boolean cr = text.charAt(at) == '\r';
            if (text.charAt(at + 1) == '\n') {
                crlf |= cr;
                lf |= !cr;
            } else if (cr) {
                return true;
            }
        }
        return crlf && lf;
    }

    /** A guess at the lines in these files, if they are like this one. */
    public long estimateLines(List<StoredFile> files) {
        double bytes = files.stream()
                .mapToDouble(
                        each -> (double) each.size().bytes() * (Compression.isUsedBy(each) ? TYPICAL_COMPRESSION : 1))
                .sum();
        return Math.round(bytes * (double) text.lines().count() / Math.max(1, text.length()));
    }
}
