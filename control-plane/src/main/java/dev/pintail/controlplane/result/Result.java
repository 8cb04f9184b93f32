package dev.pintail.controlplane.result;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.Zones;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;

/** Rows held as a sequence of Arrow IPC streams. Writing them needs memory for one batch at a time. */
public final class Result {
    /** Arrow's reader asks a stream for only a few kibibytes at a time. */
    private static final int READ_AHEAD_BYTES = 64 << 10;

    private final List<Field> schema;
    private final long rows;
    private final List<Part> parts;
    private final ZoneId zone;

    private Result(List<Field> schema, long rows, List<Part> parts, ZoneId zone) {
        this.zone = zone;
        this.schema = schema;
        this.rows = rows;
        this.parts = parts;
    }

    /** The rows of these files, in order. There is at least one file. */
    public static Result ofFiles(Outcome.Rows rows, List<Location> files, Storage storage) {
        return new Result(
                rows.schema(),
                rows.rows(),
                files.stream().<Part>map(file -> () -> open(file, storage)).toList(),
                Zones.UTC);
    }

    /** One row of one string column. */
    public static Result ofText(String column, String text) {
        return new Result(
                List.of(new Field(column, Primitive.STRING)), 1, List.of(() -> textStream(column, text)), Zones.UTC);
    }

    /** The same rows, whose text shows instants in this zone. */
    public Result in(ZoneId other) {
        return new Result(schema, rows, parts, other);
    }

    /**
     * Writes every row, and leaves the stream open.
     *
     * @throws IOException if a part is missing or short, in which case what was written is not the whole result
     */
    public void write(ResultFormat format, OutputStream out) throws IOException {
        switch (format) {
            case ARROW -> relay(out);
            case JSON -> print(new JsonLinesWriter(schema, out));
            case CSV -> print(CsvWriter.exact(schema, out));
            case SPREADSHEET -> print(CsvWriter.forSpreadsheets(schema, out));
        }
    }

    /** At most {@code limit} rows, from the one at {@code offset}. No batch after theirs is read. */
    public RowPage page(long offset, int limit) throws IOException {
        PageWriter page = new PageWriter(offset, limit);
        print(page);
        return new RowPage(schema, page.rows(), rows);
    }

    private void relay(OutputStream out) throws IOException {
        ArrowRelay relay = new ArrowRelay(out);
        long written = 0;
        for (Part part : parts) {
            try (InputStream in = part.open()) {
                written += relay.append(in);
            }
        }
        requireAll(written);
        relay.finish();
    }

    private void print(RowWriter writer) throws IOException {
        long written = 0;
        try (BufferAllocator allocator = new RootAllocator()) {
            for (Part part : parts) {
                try (ArrowStreamReader reader = new ArrowStreamReader(part.open(), allocator)) {
                    while (reader.loadNextBatch()) {
                        written += print(reader.getVectorSchemaRoot(), writer);
                        if (writer.isFull()) {
                            return;
                        }
                    }
                }
            }
        }
        requireAll(written);
        writer.flush();
    }

    private int print(VectorSchemaRoot batch, RowWriter writer) throws IOException {
        List<Column> columns = IntStream.range(0, schema.size())
                .mapToObj(position -> new Columns(zone).of(schema.get(position).type(), batch.getVector(position)))
                .toList();
        for (int row = 0; row < batch.getRowCount(); row++) {
            writer.write(columns, row);
        }
        return batch.getRowCount();
    }

    /** An Arrow stream that is cut between two batches reads as a whole one, so only the count can tell. */
    private void requireAll(long written) throws IOException {
        if (written != rows) {
            throw new IOException("the stored result has " + written + " rows instead of " + rows);
        }
    }

    private static InputStream open(Location file, Storage storage) throws IOException {
        try {
            return new BufferedInputStream(storage.open(file), READ_AHEAD_BYTES);
        } catch (PintailException e) {
            boolean gone = e.failure().code() == ErrorCode.PATH_NOT_FOUND;
            throw new IOException(gone ? "a file of it has been deleted" : e.getMessage(), e);
        }
    }

    private static InputStream textStream(String column, String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (BufferAllocator allocator = new RootAllocator();
                VarCharVector vector = new VarCharVector(column, allocator)) {
            vector.setSafe(0, text.getBytes(StandardCharsets.UTF_8));
            vector.setValueCount(1);
            try (ArrowStreamWriter writer = new ArrowStreamWriter(VectorSchemaRoot.of(vector), null, bytes)) {
                writer.writeBatch();
            }
        }
        return new ByteArrayInputStream(bytes.toByteArray());
    }

    private interface Part {
        InputStream open() throws IOException;
    }
}
