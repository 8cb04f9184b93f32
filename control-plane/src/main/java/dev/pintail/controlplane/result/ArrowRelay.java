package dev.pintail.controlplane.result;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ReadChannel;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageMetadataResult;
import org.apache.arrow.vector.ipc.message.MessageSerializer;

/** Joins Arrow IPC streams of one schema into one stream, copying their batches without decoding them. */
final class ArrowRelay {
    private final byte[] buffer = new byte[64 << 10];
    private final OutputStream out;
    private final WriteChannel channel;

    ArrowRelay(OutputStream out) {
        this.out = out;
        this.channel = new WriteChannel(Channels.newChannel(out));
    }

    /** Copies a stream's messages, less its schema if one has been sent, and returns the number of its rows. */
    long append(InputStream in) throws IOException {
        ReadChannel source = new ReadChannel(Channels.newChannel(in));
        long rows = 0;
        MessageMetadataResult message;
        while ((message = MessageSerializer.readMessage(source)) != null) {
            if (message.headerType() == MessageHeader.RecordBatch) {
                rows += ((RecordBatch) message.getMessage().header(new RecordBatch())).length();
            }
            if (message.headerType() != MessageHeader.Schema || channel.getCurrentPosition() == 0) {
                MessageSerializer.writeMessageBuffer(
                        channel, message.getMessageLength(), message.getMessageBuffer(), IpcOption.DEFAULT);
                copy(in, message.getMessageBodyLength());
            }
        }
        return rows;
    }

    void finish() throws IOException {
        ArrowStreamWriter.writeEndOfStream(channel, IpcOption.DEFAULT);
    }

    private void copy(InputStream in, long length) throws IOException {
        for (long left = length; left > 0; ) {
            int read = in.read(buffer, 0, (int) Math.min(left, buffer.length));
            if (read < 0) {
                throw new EOFException("the stored result ends inside a batch");
            }
            out.write(buffer, 0, read);
            left -= read;
        }
    }
}
