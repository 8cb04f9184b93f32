package dev.pintail.connectors.text;

import dev.pintail.connectors.format.LocalFile;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.IoFailures;
import dev.pintail.storage.StoredFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** The one compression that text files may have. */
public final class Gzip {
    private static final Pattern OTHER_COMPRESSION =
            Pattern.compile("(?i).*\\.(bz2|zst|zstd|snappy|lz4|deflate|xz|zip)");
    private static final int BUFFER = 64 << 10;

    private Gzip() {}

    public static boolean isUsedBy(StoredFile file) {
        if (OTHER_COMPRESSION.matcher(file.name()).matches()) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "The compression of " + file.location() + " is not supported. Use gzip, or none");
        }
        return file.name().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** The text of a file, given its bytes. */
    public static InputStream decode(StoredFile file, InputStream bytes) throws IOException {
        return isUsedBy(file) ? new GZIPInputStream(bytes, BUFFER) : bytes;
    }

    /** Reads a file to its checksum, since the kernel takes a truncated stream for a whole one. Returns its length. */
    static long verify(LocalFile file) {
        try (InputStream bytes = Files.newInputStream(file.path());
                InputStream text = decode(file.source(), bytes)) {
            return text.transferTo(OutputStream.nullOutputStream());
        } catch (ZipException | EOFException e) {
            throw damaged(file.source(), e);
        } catch (IOException e) {
            throw IoFailures.of(file.source().location(), e);
        }
    }

    /** The failure of a file that the decoder could not read. */
    public static PintailException damaged(StoredFile file, IOException cause) {
        return new PintailException(
                ErrorCode.BAD_FILE, file.location() + " is not a valid gzip file: it is truncated or damaged", cause);
    }
}
