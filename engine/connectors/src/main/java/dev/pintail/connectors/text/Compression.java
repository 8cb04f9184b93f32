package dev.pintail.connectors.text;

import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.pintail.connectors.format.Options;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.storage.IoFailures;
import dev.pintail.storage.StoredFile;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** How a text file is compressed, which the end of its name tells. */
public enum Compression {
    UNCOMPRESSED(""),
    GZIP(".gz"),
    ZSTD(".zst");

    private static final Pattern UNSUPPORTED = Pattern.compile(".*\\.(bz2|snappy|lz4|deflate|xz|zip)");
    private static final int BUFFER = 64 << 10;

    private final String extension;

    Compression(String extension) {
        this.extension = extension;
    }

    /** The one that a write's options ask for. */
    public static Compression of(Options options) {
        String name = options.choice("compression", "none", "uncompressed", "gzip", "zstd");
        return name.equals("none") ? UNCOMPRESSED : valueOf(name.toUpperCase(Locale.ROOT));
    }

    public static Compression of(StoredFile file) {
        String name = file.name().toLowerCase(Locale.ROOT);
        if (UNSUPPORTED.matcher(name).matches()) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "The compression of " + file.location() + " is not supported. Use gzip, zstd or none");
        }
        return name.endsWith(".gz") ? GZIP : name.endsWith(".zst") || name.endsWith(".zstd") ? ZSTD : UNCOMPRESSED;
    }

    public static boolean isUsedBy(StoredFile file) {
        return of(file) != UNCOMPRESSED;
    }

    public String extension() {
        return extension;
    }

    public String copyOption() {
        return "COMPRESSION " + kernelName();
    }

    String kernelName() {
        return KernelSql.string(name().toLowerCase(Locale.ROOT));
    }

    /** The content of a file, given its bytes, which closing it leaves open. */
    public static InputStream decode(StoredFile file, InputStream stored) throws IOException {
        InputStream bytes = new FilterInputStream(stored) {
            @Override
            public void close() {}
        };
        return switch (of(file)) {
            case UNCOMPRESSED -> bytes;
            case GZIP -> new GZIPInputStream(bytes, BUFFER);
            case ZSTD -> new ZstdInputStreamNoFinalizer(bytes);
        };
    }

    /** The failure to read a file's content. */
    static PintailException readFailure(StoredFile file, IOException cause) {
        return isDamage(cause) ? damaged(file, cause) : IoFailures.of(file.location(), cause);
    }

    /** The failure to copy a file's content to a local place. */
    public static PintailException copyFailure(StoredFile file, Path target, IOException cause) {
        return isDamage(cause) ? damaged(file, cause) : IoFailures.ofCopy(file.location(), target, cause);
    }

    private static boolean isDamage(IOException e) {
        return e instanceof ZipException || e instanceof EOFException || e instanceof ZstdIOException;
    }

    static PintailException damaged(StoredFile file, IOException cause) {
        return new PintailException(
                ErrorCode.BAD_FILE,
                "%s is not a valid %s file: it is truncated or damaged"
                        .formatted(file.location(), of(file).name().toLowerCase(Locale.ROOT)),
                cause);
    }
}
