package dev.pintail.sdk.code;

import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.Supplier;

/** Something to upload. Its bytes are asked for only if the service lacks them. */
record Content(Artifact artifact, Supplier<byte[]> bytes) {
    static Content of(byte[] bytes) {
        return new Content(name(bytes), () -> bytes);
    }

    /** The file's bytes, which are not kept in memory. */
    static Content of(Path file) {
        return new Content(name(read(file)), () -> read(file));
    }

    static PintailException unreadable(Object source, Exception cause) {
        return new PintailException(
                ErrorCode.BAD_FILE, "Cannot read " + source + " to send it to the executors: " + cause, cause);
    }

    private static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    private static Artifact name(byte[] bytes) {
        try {
            return new Artifact(HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(bytes)));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-256", e);
        }
    }
}
