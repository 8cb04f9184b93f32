package dev.pintail.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;

/**
 * Standard output, in UTF-8 and unbuffered. Unlike {@link System#out} it does not hide a failed write, which would let
 * a cut-off result pass for a whole one.
 */
public final class Output {
    private final OutputStream stream;

    public Output(OutputStream stream) {
        this.stream = stream;
    }

    public void print(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        write(bytes, bytes.length);
    }

    public void println(String line) {
        print(line + "\n");
    }

    public void write(byte[] bytes, int length) {
        try {
            stream.write(bytes, 0, length);
        } catch (IOException e) {
            throw isBrokenPipe(e) ? new ReaderGoneException() : new WriteFailedException(e);
        }
    }

    /** Java has no error number, only the system's message in the user's language. So break a pipe, and compare. */
    private static boolean isBrokenPipe(IOException failure) {
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
            }
            return false;
        } catch (IOException brokenPipe) {
            return Objects.equals(brokenPipe.getMessage(), failure.getMessage());
        }
    }

    /** The program at the other end of the pipe, such as {@code head}, has read all that it wants. */
    public static final class ReaderGoneException extends RuntimeException {}

    /** Output is being lost, as when the disk is full. */
    public static final class WriteFailedException extends RuntimeException {
        WriteFailedException(IOException cause) {
            super("Cannot write to standard output: " + cause.getMessage(), cause);
        }
    }
}
