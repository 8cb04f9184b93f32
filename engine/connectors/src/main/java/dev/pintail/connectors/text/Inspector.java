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

    /** What some records may hold that the kernel has trouble with. */
    enum Hazard {
        /** An escape that escapes nothing, as in a Windows path. The kernel drops it. */
        LONE_ESCAPE,
        /** The kernel's threads guess where records start, and may take the line after such a break for one. */
        QUOTED_LINE_BREAK
    }

    Inspector(Storage storage) {
        this.storage = storage;
    }

    /** The hazards in this copy of some records. It fails if a compressed file is truncated, which the kernel takes for whole. */
    Set<Hazard> hazards(LocalFile file, ByteRange records, Quoting quoting) {
        return quoting.quote().isEmpty() && !Compression.isUsedBy(file.source())
                ? Set.of()
                : found.of(List.of(file.source(), records, quoting), () -> inspect(file, quoting));
    }

    private Set<Hazard> inspect(LocalFile file, Quoting quoting) {
        try (InputStream stored = Files.newInputStream(file.path());
                InputStream content = Compression.decode(file.source(), stored)) {
            Quotes quotes = new Quotes(quoting);
            byte[] bytes = new byte[BUFFER];
            for (int length = content.read(bytes); length >= 0; length = content.read(bytes)) {
                quotes.follow(new String(bytes, 0, length, StandardCharsets.ISO_8859_1));
            }
            return quotes.hazards;
        } catch (IOException e) {
            throw Compression.readFailure(file.source(), e);
        } finally {
            // What is learned from a file that changes meanwhile is neither reported nor remembered.
            if (file.source().location() instanceof Location.Local) {
                storage.checkUnchanged(file.source());
            }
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
