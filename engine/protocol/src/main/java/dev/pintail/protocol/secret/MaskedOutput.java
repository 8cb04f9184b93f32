package dev.pintail.protocol.secret;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** See {@link SecretMask#onto}. */
final class MaskedOutput extends OutputStream {
    /** Makes a character of each byte, so that nothing is lost where a write ends within a character. */
    static final Charset BYTES = StandardCharsets.ISO_8859_1;

    private static final int LONGEST_HELD = 256 << 10;

    private final SecretMask mask;
    private final OutputStream target;
    private final StringBuilder line = new StringBuilder();

    MaskedOutput(SecretMask mask, OutputStream target) {
        this.mask = mask;
        this.target = target;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        if (mask.hidesNothing()) {
            target.write(bytes, offset, length);
            return;
        }
        String text = new String(bytes, offset, length, BYTES);
        int wholeLines = text.lastIndexOf('\n') + 1;
        if (wholeLines > 0) {
            line.append(text, 0, wholeLines);
            passAllBut(0);
        }
        line.append(text, wholeLines, length);
        if (line.length() > LONGEST_HELD) {
            // Its end may be the start of a value.
            passAllBut(mask.longest());
        }
    }

    @Override
    public void flush() throws IOException {
        target.flush();
    }

    @Override
    public synchronized void close() throws IOException {
        passAllBut(0);
        flush();
    }

    private void passAllBut(int kept) throws IOException {
        String masked = mask.apply(line.toString());
        int passed = Math.max(0, masked.length() - kept);
        line.setLength(0);
        line.append(masked, passed, masked.length());
        target.write(masked.getBytes(BYTES), 0, passed);
    }
}
