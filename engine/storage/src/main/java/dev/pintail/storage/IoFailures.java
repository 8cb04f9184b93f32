package dev.pintail.storage;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Puts failed reads and writes in the user's terms. */
public final class IoFailures {
    private IoFailures() {}

    public static PintailException of(Location location, IOException cause) {
        if (Thread.currentThread().isInterrupted()) {
            return new PintailException(ErrorCode.CANCELLED, "Cancelled while using " + location, cause);
        }
        String reason = Objects.requireNonNullElse(
                cause instanceof FileSystemException refusal ? refusal.getReason() : cause.getMessage(),
                cause.getClass().getSimpleName());
        if (cause instanceof NoSuchFileException) {
            return new PintailException(ErrorCode.PATH_NOT_FOUND, "Path does not exist: " + location, cause);
        }
        if (cause instanceof AccessDeniedException || reason.contains("Read-only file system")) {
            return new PintailException(ErrorCode.ACCESS_DENIED, "Permission denied: " + location, cause);
        }
        if (reason.contains("No space left") || reason.contains("quota exceeded")) {
            return new PintailException(ErrorCode.OUT_OF_DISK, "The disk filled up while copying " + location, cause);
        }
        return new PintailException(ErrorCode.STORAGE_UNAVAILABLE, "Cannot use " + location + ": " + reason, cause);
    }
}
