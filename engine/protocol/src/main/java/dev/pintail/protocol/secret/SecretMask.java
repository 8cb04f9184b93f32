package dev.pintail.protocol.secret;

import dev.pintail.protocol.error.Failure;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Puts {@code ***} in place of every value that it has been told of, and of each line of one. Thread-safe. */
public final class SecretMask {
    private static final String STARS = "***";

    /** Shorter lines, such as the braces of a JSON key file, are everywhere and give nothing away. */
    private static final int SHORTEST_LINE = 4;

    private final Set<String> hidden = ConcurrentHashMap.newKeySet();

    public void add(SecretValues values) {
        values.byName().values().forEach(this::add);
    }

    public void add(String value) {
        Stream.concat(
                        Stream.of(value.strip()).filter(whole -> !whole.isEmpty()),
                        value.lines().map(String::strip).filter(line -> line.length() >= SHORTEST_LINE))
                .forEach(text -> {
                    hidden.add(text);
                    hidden.add(new String(text.getBytes(StandardCharsets.UTF_8), MaskedOutput.BYTES));
                });
    }

    public String apply(String text) {
        // Marked before any is replaced, since one value may overlap or hold another.
        BitSet marked = new BitSet();
        for (String value : hidden) {
            for (int start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + 1)) {
                marked.set(start, start + value.length());
            }
        }
        StringBuilder masked = new StringBuilder();
        int shown = 0;
        for (int start = marked.nextSetBit(0); start >= 0; start = marked.nextSetBit(shown)) {
            masked.append(text, shown, start).append(STARS);
            shown = marked.nextClearBit(start);
        }
        return masked.append(text, shown, text.length()).toString();
    }

    public Failure apply(Failure failure) {
        return new Failure(failure.code(), apply(failure.message()), failure.origin());
    }

    /**
     * A stream that masks UTF-8 text however it is divided among writes. Once there is a value to hide, it holds back an
     * unfinished line, which closing it passes on. The target stays open.
     */
    public OutputStream onto(OutputStream target) {
        return new MaskedOutput(this, target);
    }

    boolean hidesNothing() {
        return hidden.isEmpty();
    }

    int longest() {
        return hidden.stream().mapToInt(String::length).max().orElse(0);
    }
}
