package dev.pintail.connectors.text;

import dev.pintail.connectors.format.LocalFile;
import dev.pintail.connectors.format.Memo;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Reads files through for what the kernel would misread, once for each version of them. */
final class Inspector {
    private static final int BUFFER = 64 << 10;

    private final Storage storage;
    private final Memo<List<Object>, Set<Hazard>> found = new Memo<>((_, _) -> 512);

    Inspector(Storage storage) {
        this.storage = storage;
    }

    /** The hazards in this copy of some records. It fails if a compressed file is truncated, which the kernel takes for whole. */
    Set<Hazard> hazards(LocalFile file, ByteRange records, TextReading reading) {
        Quoting quoting = reading.quoting();
        return quoting.quote().isEmpty() && !reading.mindsLongNumbers() && !Compression.isUsedBy(file.source())
                ? Set.of()
                : found.of(List.of(file.source(), records, quoting), () -> inspect(file, quoting));
    }

    private Set<Hazard> inspect(LocalFile file, Quoting quoting) {
        try (InputStream stored = Files.newInputStream(file.path());
                InputStream content = Compression.decode(file.source(), stored)) {
            Quotes quotes = new Quotes(quoting);
            Digits digits = new Digits();
            byte[] bytes = new byte[BUFFER];
            for (int length = content.read(bytes); length >= 0; length = content.read(bytes)) {
                if (quoting.equals(Quoting.NONE)) {
                    digits.follow(bytes, length);
                } else {
                    quotes.follow(new String(bytes, 0, length, StandardCharsets.ISO_8859_1));
                }
            }
            return digits.areLong ? Set.of(Hazard.LONG_NUMBER) : quotes.hazards;
        } catch (IOException e) {
            throw Compression.readFailure(file.source(), e);
        } finally {
            // What is learned from a file that changes meanwhile is neither reported nor remembered.
            if (file.source().location() instanceof Location.Local) {
                storage.checkUnchanged(file.source());
            }
        }
    }

    /** Looks for a long run of digits and points. It tests the far end of each place first, so it skips most bytes. */
    private static final class Digits {
        private boolean areLong;

        /** How many of them the bytes so far end with. */
        private int carried;

        void follow(byte[] bytes, int length) {
            int start = -carried;
            while (!areLong && start + Hazard.LONG_NUMBER_LENGTH <= length) {
                int next = runStart(bytes, start, start + Hazard.LONG_NUMBER_LENGTH);
                areLong = next == start;
                start = next;
            }
            carried = length - runStart(bytes, start, length);
        }

        /** Where the run that ends here starts, or the earliest place if it goes that far back. */
        private static int runStart(byte[] bytes, int earliest, int end) {
            for (int at = end - 1; at >= Math.max(0, earliest); at--) {
                if (bytes[at] != '.' && (bytes[at] < '0' || bytes[at] > '9')) {
                    return at + 1;
                }
            }
            return earliest;
        }
    }

    /** Counts quotes, which is much quicker than following fields. A stray one may raise a false alarm, which costs only speed. */
    private static final class Quotes {
        private static final int NONE = -1;

        private final Set<Hazard> hazards = EnumSet.noneOf(Hazard.class);
        private final int quote;
        private final int escape;
        private boolean open;
        private boolean escaped;

        Quotes(Quoting quoting) {
            quote = quoting.quote().chars().findFirst().orElse(NONE);
            escape = quoting.escape()
                    .chars()
                    .filter(mark -> mark != quote)
                    .findFirst()
                    .orElse(NONE);
        }

        void follow(String text) {
            if (!open && !escaped && text.indexOf(quote) < 0 && text.indexOf(escape) < 0) {
                return;
            }
            for (int at = 0; at < text.length(); at++) {
                char character = text.charAt(at);
                if (escaped && character != quote && character != escape) {
                    hazards.add(Hazard.LONE_ESCAPE);
                } else if (open && Quoting.isLineEnd(character)) {
                    hazards.add(Hazard.QUOTED_LINE_BREAK);
                }
                open ^= character == quote && !escaped;
                escaped = character == escape && !escaped;
            }
        }
    }
}
