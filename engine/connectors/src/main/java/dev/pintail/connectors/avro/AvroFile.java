package dev.pintail.connectors.avro;

import dev.pintail.connectors.decoded.Decoder;
import dev.pintail.connectors.decoded.FileBytes;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.ByteRange;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableInput;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DatumReader;
import org.jspecify.annotations.Nullable;

/** An Avro file. A part is a range of bytes, and holds the blocks whose leading sync marker starts within it. */
public final class AvroFile implements Decoder {
    private static final DataSize PART = DataSize.ofMebibytes(16);

    private final FileBytes file;
    private final Records records = new Records();
    private final DataFileReader<@Nullable Object[]> reader;
    private final List<Schema.Field> fields;
    private final List<AvroColumn> columns;

    private AvroFile(FileBytes file) throws IOException {
        this.file = file;
        this.reader = new DataFileReader<>(new Input(file), records);
        // The library takes a block that is cut short for the end of the file.
        if (!Arrays.equals(markerBefore(reader.previousSync()), markerBefore(file.length()))) {
            throw new EOFException("it ends within a block");
        }
        if (reader.getSchema().getType() != Schema.Type.RECORD) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    file.file().location() + " holds values of type "
                            + reader.getSchema().getType().getName() + ", not records");
        }
        this.fields = reader.getSchema().getFields();
        AvroColumns mapping = new AvroColumns(file.file().location(), reader::getMetaString);
        this.columns = fields.stream().map(field -> mapping.of(field.schema())).toList();
    }

    public static Decoder open(FileBytes file) throws IOException {
        return new AvroFile(file);
    }

    @Override
    public List<Field> schema() {
        return fields.stream()
                .map(field -> new Field(field.name(), columns.get(field.pos()).type()))
                .toList();
    }

    /** Goes by the first block. */
    @Override
    public long rows() throws IOException {
        long start = reader.previousSync();
        if (!reader.hasNext()) {
            return 0;
        }
        return Math.round((double) reader.getBlockCount()
                * (file.length() - start)
                / (reader.getBlockSize() + DataFileConstants.SYNC_SIZE));
    }

    @Override
    public List<ByteRange> parts() {
        return file.file().extent().pieces(PART);
    }

    @Override
    public Rows read(ByteRange part, List<Integer> wanted) throws IOException {
        records.places = IntStream.range(0, fields.size()).map(wanted::indexOf).toArray();
        records.width = wanted.size();
        if (part.start() > 0) {
            reader.sync(part.start());
        }
        return () -> next(part.end());
    }

    private @Nullable Object @Nullable [] next(long end) throws IOException {
        while (!reader.pastSync(end)) {
            long block = reader.previousSync();
            if (reader.hasNext()) {
                return reader.next();
            }
            // The library also stops at a block of no records, and at one that claims more bytes than there are.
            if (reader.getBlockCount() != 0 || reader.getBlockSize() > file.length() - block) {
                throw new EOFException("the block at byte " + block + " is cut short");
            }
            reader.sync(block);
        }
        return null;
    }

    private byte[] markerBefore(long position) throws IOException {
        byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
        file.read(position - marker.length, marker, 0, marker.length);
        return marker;
    }

    /** Decodes the wanted fields of each record, and skips the others. */
    private final class Records implements DatumReader<@Nullable Object[]> {
        /** Where each field goes in a row, or -1. */
        private int[] places = {};

        private int width;

        @Override
        public void setSchema(Schema ignored) {}

        @Override
        public @Nullable Object[] read(@Nullable Object[] reuse, org.apache.avro.io.Decoder bytes) throws IOException {
            @Nullable Object[] row = new Object[width];
            for (int field = 0; field < places.length; field++) {
                if (places[field] < 0) {
                    GenericDatumReader.skip(fields.get(field).schema(), bytes);
                } else {
                    row[places[field]] = columns.get(field).reader().read(bytes);
                }
            }
            return row;
        }
    }

    private static final class Input implements SeekableInput {
        private final FileBytes file;
        private long position;

        Input(FileBytes file) {
            this.file = file;
        }

        @Override
        public void seek(long to) {
            position = to;
        }

        @Override
        public long tell() {
            return position;
        }

        @Override
        public long length() {
            return file.length();
        }

        @Override
        public int read(byte[] target, int offset, int most) throws IOException {
            int count = file.readUpTo(position, target, offset, most);
            position += Math.max(0, count);
            return count;
        }

        @Override
        public void close() {}
    }
}
