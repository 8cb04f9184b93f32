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
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * The start of a text file, less any byte order mark.
 *
 * @param whole whether that is all of the file
 */
public record TextHead(StoredFile file, String text, boolean whole) {
    private static final int TYPICAL_GZIP_RATIO = 4;

    public static TextHead read(Storage storage, StoredFile file, DataSize limit) {
        byte[] stored = storage.read(
                file, new ByteRange(0, Math.min(limit.bytes(), file.size().bytes())));
        boolean allStored = stored.length == file.size().bytes();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (InputStream decoded = Gzip.decode(file, new ByteArrayInputStream(stored))) {
            ByteStreams.limit(decoded, limit.bytes()).transferTo(bytes);
        } catch (IOException e) {
            if (allStored || !(e instanceof EOFException)) {
                throw Gzip.damaged(file, e);
            }
        }
        String text = bytes.toString(StandardCharsets.UTF_8);
        if (text.startsWith("\uFFFD\uFFFD")
                || text.startsWith("PAR1\u0015")
                || text.substring(0, Math.min(8, text.length())).contains("\0")) {
            throw new PintailException(
                    ErrorCode.BAD_FILE, file.location() + " is not UTF-8 text. If it is UTF-16, save it as UTF-8");
        }
        return new TextHead(file, text.replaceFirst("^\uFEFF", ""), allStored && bytes.size() < limit.bytes());
    }

    /** A guess at the lines in these files, if they are like this one. */
    public long estimateLines(List<StoredFile> files) {
        double bytes = files.stream()
                .mapToDouble(each -> (double) each.size().bytes() * (Gzip.isUsedBy(each) ? TYPICAL_GZIP_RATIO : 1))
                .sum();
        return Math.round(bytes * (double) text.lines().count() / Math.max(1, text.length()));
    }
}
