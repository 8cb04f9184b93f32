package dev.pintail.storage;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

/** Puts failed reads and writes in the user's terms. */
public final class IoFailures {
    private IoFailures() {}

    public static PintailException of(Location location, IOException cause) {
        if (Thread.currentThread().isInterrupted()) {
            return new PintailException(ErrorCode.CANCELLED, "Cancelled while using " + location, cause);
        }
        String reason = reason(cause);
        if (cause instanceof NoSuchFileException) {
            return new PintailException(ErrorCode.PATH_NOT_FOUND, "Path does not exist: " + location, cause);
        }
        if (cause instanceof AccessDeniedException || reason.contains("Read-only file system")) {
            return new PintailException(ErrorCode.ACCESS_DENIED, "Permission denied: " + location, cause);
        }
        if (isFullDisk(cause)) {
            return new PintailException(
                    ErrorCode.OUT_OF_DISK,
                    "Cannot write " + location + ", because its disk is full. Make room there",
                    cause);
        }
        return new PintailException(ErrorCode.STORAGE_UNAVAILABLE, "Cannot use " + location + ": " + reason, cause);
    }

    /** A full disk is the target's trouble, and anything else is taken for the source's. */
    public static PintailException ofCopy(Location source, Path target, IOException cause) {
        return of(isFullDisk(cause) ? new Location.Local(target) : source, cause);
    }

    private static boolean isFullDisk(IOException cause) {
        return reason(cause).contains("No space left") || reason(cause).contains("quota exceeded");
    }

    private static String reason(IOException cause) {
        return Objects.requireNonNullElse(
                cause instanceof FileSystemException refusal ? refusal.getReason() : cause.getMessage(),
                cause.getClass().getSimpleName());
    }
}
