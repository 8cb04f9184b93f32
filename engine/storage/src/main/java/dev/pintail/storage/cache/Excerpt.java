package dev.pintail.storage.cache;

import dev.pintail.storage.ByteRange;
import dev.pintail.storage.StoredFile;
import java.util.List;
import java.util.function.Supplier;

/**
 * A stretch of a file, to be had as a local file of its own. Excerpts of one file version and span share that file,
 * so they must have the same trailer.
 *
 * @param span the stretch, which starts the local file
 * @param needed the parts of the span that will be read; the rest may be left as holes
 * @param trailer makes the bytes that follow the span, such as a footer that describes it
 */
public record Excerpt(StoredFile file, ByteRange span, List<ByteRange> needed, Supplier<byte[]> trailer) {
    /** All of a stretch, with nothing added. */
    public static Excerpt of(StoredFile file, ByteRange span) {
        return new Excerpt(file, span, List.of(span), () -> new byte[0]);
    }
}
