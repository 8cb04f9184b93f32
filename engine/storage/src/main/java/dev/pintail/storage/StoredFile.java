package dev.pintail.storage;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;

/**
 * One version of a file.
 *
 * @param version changes whenever the file does
 */
public record StoredFile(Location location, String version, DataSize size) {
    public String name() {
        return location.name();
    }

    /** All of the file's bytes. */
    public ByteRange extent() {
        return new ByteRange(0, size.bytes());
    }

    PintailException changed() {
        return new PintailException(
                ErrorCode.INPUT_CHANGED,
                location + " was changed or deleted while the job was reading it. Run the job again");
    }
}
