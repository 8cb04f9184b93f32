package dev.pintail.controlplane.rest;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Passes on what is written after the first so many bytes. */
final class Remainder extends FilterOutputStream {
    private long toSkip;

    Remainder(OutputStream out, long offset) {
        super(out);
        this.toSkip = offset;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        int skipped = (int) Math.min(toSkip, length);
        toSkip -= skipped;
        if (skipped < length) {
            out.write(bytes, offset + skipped, length - skipped);
        }
    }
}
