package dev.pintail.tables.store;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.IoFailures;
import dev.pintail.storage.Location;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/** Gives Iceberg its metadata files through a tenant's storage. Each is read or written whole, and its name is never used twice. */
public record StorageIo(Warehouse warehouse) implements FileIO {
    @Override
    public InputFile newInputFile(String location) {
        return new File(warehouse, location, OptionalLong.empty());
    }

    @Override
    public InputFile newInputFile(String location, long length) {
        return new File(warehouse, location, OptionalLong.of(length));
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return new File(warehouse, location, OptionalLong.empty());
    }

    @Override
    public void deleteFile(String location) {
        Location file = Location.of(location);
        warehouse.at(file).delete(file);
    }

    @Override
    public Map<String, String> properties() {
        return Map.of();
    }

    private record File(Warehouse warehouse, String location, OptionalLong length) implements InputFile, OutputFile {
        @Override
        public long getLength() {
            return length.orElseGet(() -> warehouse
                    .at(place())
                    .find(place())
                    .orElseThrow(() ->
                            new PintailException(ErrorCode.PATH_NOT_FOUND, "The table's file " + location + " is gone"))
                    .size()
                    .bytes());
        }

        @Override
        public boolean exists() {
            return warehouse.at(place()).find(place()).isPresent();
        }

        @Override
        public SeekableInputStream newStream() {
            try (InputStream content = warehouse.at(place()).open(place())) {
                return new InMemoryInputFile(location, content.readAllBytes()).newStream();
            } catch (IOException e) {
                throw IoFailures.of(place(), e);
            }
        }

        @Override
        public PositionOutputStream create() {
            return new Draft(warehouse, place());
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            return create();
        }

        @Override
        public InputFile toInputFile() {
            return this;
        }

        private Location place() {
            return Location.of(location);
        }
    }

    private static final class Draft extends PositionOutputStream {
        private final Warehouse warehouse;
        private final Location file;
        private final ByteArrayOutputStream content = new ByteArrayOutputStream();
        private boolean closed;

        Draft(Warehouse warehouse, Location file) {
            this.warehouse = warehouse;
            this.file = file;
        }

        @Override
        public long getPos() {
            return content.size();
        }

        @Override
        public void write(int value) {
            content.write(value);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            content.write(bytes, offset, length);
        }

        @Override
        public void close() {
            if (!closed) {
                closed = true;
                warehouse.at(file).write(file, content.toByteArray());
            }
        }
    }
}
