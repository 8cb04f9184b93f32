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
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * The start of a text file, less any byte order mark.
 *
 * @param whole whether that is all of the file
 */
public record TextHead(StoredFile file, String text, boolean whole) {
    private static final int TYPICAL_COMPRESSION = 4;

    /** A zstd block yields nothing until all of it has been read. */
    private static final int LARGEST_BLOCK = 129 << 10;

    public static TextHead read(Storage storage, StoredFile file, TextLayout layout, DataSize limit) {
        long wanted = Compression.isUsedBy(file) ? Math.max(limit.bytes(), LARGEST_BLOCK) : limit.bytes();
        byte[] stored =
                storage.read(file, new ByteRange(0, Math.min(wanted, file.size().bytes())));
        boolean allStored = stored.length == file.size().bytes();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (InputStream decoded = Compression.decode(file, new ByteArrayInputStream(stored))) {
            ByteStreams.limit(decoded, limit.bytes()).transferTo(bytes);
        } catch (IOException e) {
            if (allStored || bytes.size() == 0) {
                throw Compression.damaged(file, e);
            }
        }
        String text = decode(bytes.toByteArray(), layout);
        if (text.startsWith("PAR1\u0015")
                || text.startsWith("PK\u0003\u0004")
                || text.substring(0, Math.min(8, text.length())).contains("\0")) {
            throw new PintailException(
                    ErrorCode.BAD_FILE,
                    file.location() + " is not " + layout.charset()
                            + " text. If it is UTF-16, set the option encoding");
        }
        return new TextHead(file, text.replaceFirst("^\uFEFF", ""), allStored && bytes.size() < limit.bytes());
    }

    private static String decode(byte[] bytes, TextLayout layout) {
        try (Reader text = layout.reader(new ByteArrayInputStream(bytes))) {
            return text.readAllAsString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
