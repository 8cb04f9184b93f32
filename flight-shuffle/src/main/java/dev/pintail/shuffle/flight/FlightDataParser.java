package dev.pintail.shuffle.flight;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import io.grpc.HasByteBuffer;
import io.grpc.MethodDescriptor;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Optional;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flight.impl.Flight.FlightData;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.MessageSerializer;

/**
 * Reads Flight's data messages, copying a batch once, from the network's buffers to its own. Arrow's client copies it
 * twice, by way of a new array on the heap. A message that is not a record batch, such as the schema, reads as empty.
 */
final class FlightDataParser implements MethodDescriptor.Marshaller<Optional<ArrowRecordBatch>> {
    private final BufferAllocator allocator;

    FlightDataParser(BufferAllocator allocator) {
        this.allocator = allocator;
    }

    @Override
    public InputStream stream(Optional<ArrowRecordBatch> value) {
        throw new UnsupportedOperationException("A fetch sends no batches");
    }

    @Override
    public Optional<ArrowRecordBatch> parse(InputStream stream) {
        try {
            Message header = null;
            for (int first = stream.read(); first >= 0; first = stream.read()) {
                int field = WireFormat.getTagFieldNumber(CodedInputStream.readRawVarint32(first, stream));
                int size = CodedInputStream.readRawVarint32(stream.read(), stream);
                if (field == FlightData.DATA_HEADER_FIELD_NUMBER) {
                    header = Message.getRootAsMessage(ByteBuffer.wrap(stream.readNBytes(size)));
                } else if (field == FlightData.DATA_BODY_FIELD_NUMBER
                        && header != null
                        && header.headerType() == MessageHeader.RecordBatch) {
                    return Optional.of(MessageSerializer.deserializeRecordBatch(header, readBody(stream, size)));
                } else {
                    stream.skipNBytes(size);
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ArrowBuf readBody(InputStream stream, int size) throws IOException {
        if (stream.available() < size) {
            throw new EOFException("A Flight message is cut short");
        }
        ArrowBuf body = allocator.buffer(size);
        ByteBuffer target = body.nioBuffer(0, size);
        while (target.hasRemaining()) {
            ByteBuffer frame = Objects.requireNonNull(((HasByteBuffer) stream).getByteBuffer());
            int length = Math.min(frame.remaining(), target.remaining());
            target.put(frame.slice(frame.position(), length));
            stream.skipNBytes(length);
        }
        return body;
    }
}
