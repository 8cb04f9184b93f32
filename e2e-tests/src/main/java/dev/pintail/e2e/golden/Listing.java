package dev.pintail.e2e.golden;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Reads the lists that are kept beside these classes. */
final class Listing {
    private Listing() {}

    /** The lines that are neither blank nor comments. */
    static List<String> lines(String name) {
        try {
            return Resources.readLines(Resources.getResource(Listing.class, name), StandardCharsets.UTF_8).stream()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
