package dev.pintail.storage;

import dev.pintail.protocol.type.DataSize;
import java.util.List;
import java.util.stream.LongStream;

/** The bytes from {@code start} up to but not including {@code end}. */
public record ByteRange(long start, long end) {
    public ByteRange {
        if (start < 0 || end < start) {
            throw new IllegalArgumentException("Not a range: " + start + " to " + end);
        }
    }

    public long length() {
        return end - start;
    }

    /** Cuts this range into adjacent ones of at most the given size. An empty range has none. */
    public List<ByteRange> pieces(DataSize size) {
        return LongStream.iterate(start, from -> from < end, from -> from + size.bytes())
                .mapToObj(from -> new ByteRange(from, Math.min(end, from + size.bytes())))
                .toList();
    }
}
