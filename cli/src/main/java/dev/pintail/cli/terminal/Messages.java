package dev.pintail.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Standard error: lines that stay and, on a terminal, one status line that is redrawn. Thread-safe. */
public final class Messages {
    private static final String ERASE_LINE = "\r\033[K";
    /** A status that wrapped could not be erased, so a narrow terminal is told to cut it off instead. */
    private static final String WRAP_OFF = "\033[?7l";

    private static final String WRAP_ON = "\033[?7h";

    private final PrintStream stream;
    private final Device device;
    private boolean statusShown;
    private @Nullable Thread onlySpeaker;

    /** What a standard stream is connected to. */
    public enum Device {
        TERMINAL,
        FILE
    }

    public Messages(OutputStream stream, Device device) {
        this.stream = new PrintStream(stream, false, UTF_8);
        this.device = device;
    }

    /** Prints the message, made printable, in place of any status. */
    public synchronized void println(String message) {
        if (maySpeak()) {
            clearStatus();
            stream.print(Text.printableLines(message) + "\n");
        }
    }

    public synchronized void showStatus(String status) {
        if (maySpeak() && device == Device.TERMINAL) {
            // The cursor rests at the left, where the echo of a key cannot push it onto the next line.
            stream.print(ERASE_LINE + WRAP_OFF + Text.printable(status) + WRAP_ON + "\r");
            statusShown = true;
        }
    }

    public synchronized void clearStatus() {
        if (statusShown) {
            stream.print(ERASE_LINE);
            statusShown = false;
        }
    }

    /** From now on drops what other threads say. After a signal they would only report its consequences. */
    public synchronized void silenceOtherThreads() {
        onlySpeaker = Thread.currentThread();
    }

    private boolean maySpeak() {
        return onlySpeaker == null || onlySpeaker.equals(Thread.currentThread());
    }
}
