package dev.pintail.sdk.client;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A result's bytes. If the response breaks off, the rest is asked for. */
final class ResultStream extends InputStream {
    private final LongFunction<InputStream> fromOffset;
    private final Reconnection reconnection;
    private @Nullable InputStream response;
    private long position;
    private volatile boolean closed;

    /** Takes a way to open a response that leaves out so many bytes at its start. */
    ResultStream(LongFunction<InputStream> fromOffset, Reconnection reconnection) {
        this.fromOffset = fromOffset;
        this.reconnection = reconnection;
        this.response = reconnection.persist(() -> fromOffset.apply(0));
        reconnection.progressed();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        while (!closed) {
            try {
                if (response == null) {
                    response = fromOffset.apply(position);
                }
                int read = response.read(buffer, offset, length);
                if (read > 0) {
                    position += read;
                    reconnection.progressed();
                }
                return read;
            } catch (PintailException e) {
                Transport.discard(response);
                response = null;
                reconnection.after(e);
            }
        }
        throw new PintailException(ErrorCode.INVALID_REQUEST, "The result has been closed");
    }

    @Override
    public void close() {
        closed = true;
        Transport.discard(response);
    }
}
