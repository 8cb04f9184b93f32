package dev.pintail.sdk.client;

import dev.pintail.protocol.job.Submitter;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** What a client says of itself when it submits a job. */
final class SubmitterHeaders {
    private static final Path HOST_NAME = Path.of("/proc/sys/kernel/hostname");

    private SubmitterHeaders() {}

    static Map<String, String> of(String client) {
        return Map.of(
                Submitter.CLIENT_HEADER, encode(client),
                Submitter.USER_HEADER, encode(System.getProperty("user.name", "")),
                Submitter.HOST_HEADER, encode(host()));
    }

    /** Java's own way asks DNS too, which can take seconds. Where there is no /proc, the command's script sets HOSTNAME. */
    private static String host() {
        try {
            return Files.readString(HOST_NAME).strip();
        } catch (IOException notLinux) {
            return Objects.requireNonNullElse(System.getenv("HOSTNAME"), "");
        }
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }
}
