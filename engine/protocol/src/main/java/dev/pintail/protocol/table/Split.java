package dev.pintail.protocol.table;

import dev.pintail.protocol.type.DataSize;
import org.jspecify.annotations.Nullable;

/**
 * A part of one version of one file.
 *
 * @param version changes whenever the file does
 * @param from where the part starts, in the format's own unit, such as row groups
 * @param to where the next part starts
 * @param size the stored size of the part
 * @param detail whatever else its format must tell the task
 */
public record Split(
        String location,
        String version,
        DataSize fileSize,
        long from,
        long to,
        DataSize size,
        @Nullable String detail) {
    public Split(String location, String version, DataSize fileSize, long from, long to, DataSize size) {
        this(location, version, fileSize, from, to, size, null);
    }
}
