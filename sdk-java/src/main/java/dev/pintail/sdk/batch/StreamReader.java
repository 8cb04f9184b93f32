package dev.pintail.sdk.batch;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataType;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Spliterators;
import java.util.function.Consumer;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/** Takes the batches out of an IPC stream. */
final class StreamReader extends Spliterators.AbstractSpliterator<Batch> {
    private static final int MAX_HEADER_BYTES = 64 << 20;

    private final InputStream input;
    private final List<DataType> types;
    private boolean started;
    private boolean ended;

    StreamReader(InputStream input, List<DataType> types) {
        super(Long.MAX_VALUE, ORDERED | NONNULL);
        this.input = input;
        this.types = List.copyOf(types);
    }

    @Override
    public boolean tryAdvance(Consumer<? super Batch> action) {
        Batch batch = ended ? null : next();
        ended = batch == null;
        if (batch != null) {
            action.accept(batch);
        }
        return !ended;
    }

    void close() {
        try {
            input.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private @Nullable Batch next() {
        try {
            if (!started) {
                readSchema();
                started = true;
            }
            Message message = readMessage();
            if (message == null) {
                require(input.read() < 0, "bytes follow its end");
                return null;
            }
            require(message.headerType() == MessageHeader.RecordBatch, "it holds something other than batches");
            RecordBatch header = (RecordBatch) message.header(new RecordBatch());
            require(header.compression() == null, "it is compressed");
            return new Body(header, read(Math.toIntExact(message.bodyLength()))).batch(types);
        } catch (IOException e) {
            throw new PintailException(
                    ErrorCode.SERVICE_UNAVAILABLE, "The rows were cut short before their end: " + e.getMessage(), e);
        }
    }

    private void readSchema() throws IOException {
        Message message = readMessage();
        if (message == null || message.headerType() != MessageHeader.Schema) {
            throw malformed("it has no schema");
        }
        require(ArrowFields.matches((Schema) message.header(new Schema()), types), "its columns are of other types");
    }

    private @Nullable Message readMessage() throws IOException {
        ByteBuffer prefix = read(2 * Integer.BYTES);
        int marker = prefix.getInt();
        int length = prefix.getInt();
        require(marker == ArrowStreams.MARKER && length >= 0 && length <= MAX_HEADER_BYTES, "a message is damaged");
        return length == 0 ? null : Message.getRootAsMessage(read(length));
    }

    private ByteBuffer read(int length) throws IOException {
        byte[] bytes = new byte[length];
        if (input.readNBytes(bytes, 0, length) < length) {
            throw new EOFException("the stream stopped");
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw malformed(otherwise);
        }
    }

    private static PintailException malformed(String reason) {
        return new PintailException(
                ErrorCode.BAD_FILE, "The rows are not the Arrow stream that was expected: " + reason);
    }

    /** One batch's bytes, in which the vectors lie depth first. */
    private static final class Body {
        private final RecordBatch header;
        private final ByteBuffer bytes;
        private int nextNode;
        private int nextBuffer;

        Body(RecordBatch header, ByteBuffer bytes) {
            this.header = header;
            this.bytes = bytes;
        }

        Batch batch(List<DataType> types) {
            return new Batch(
                    Math.toIntExact(header.length()),
                    types.stream().map(this::vector).toList());
        }

        private Vector vector(DataType type) {
            FieldNode node = header.nodes(nextNode++);
            List<ByteBuffer> buffers = new ArrayList<>();
            for (int i = 0; i < Layout.of(type).buffers(); i++) {
                Buffer buffer = header.buffers(nextBuffer++);
                int length = i == 0 && node.nullCount() == 0 ? 0 : Math.toIntExact(buffer.length());
                buffers.add(
                        bytes.slice(Math.toIntExact(buffer.offset()), length).order(ByteOrder.LITTLE_ENDIAN));
            }
            List<Vector> children = Layout.children(type).stream()
                    .map(child -> vector(child.type()))
                    .toList();
            return new Vector(
                    type, Math.toIntExact(node.length()), Math.toIntExact(node.nullCount()), buffers, children);
        }
    }
}
