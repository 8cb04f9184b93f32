package dev.pintail.connectors.decoded;

import dev.pintail.connectors.format.RowWriter;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.IoFailures;
import dev.pintail.storage.Location;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Writes a local file through a format's encoder. */
public final class FileWriter implements RowWriter {
    private final Path file;
    private final OutputStream bytes;
    private final Encoder encoder;

    /** Holds nothing but memory and the stream. */
    public interface Encoder {
        void write(@Nullable Object[] row) throws IOException;

        void finish() throws IOException;
    }

    /** Begins a file on a stream. */
    @FunctionalInterface
    public interface Opener {
        Encoder open(OutputStream bytes) throws IOException;
    }

    public FileWriter(Path file, Opener opener) {
        this.file = file;
        try {
            this.bytes = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
            this.encoder = opener.open(bytes);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void write(@Nullable Object[] row) {
        try {
            encoder.write(row);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void finish() {
        try (bytes) {
            encoder.finish();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            bytes.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private PintailException failure(IOException cause) {
        return IoFailures.of(new Location.Local(file), cause);
    }
}
