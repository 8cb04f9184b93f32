package dev.pintail.protocol.trace;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A call of the SDK in a user's program. The service makes its span, so the SDK needs no tracing library.
 *
 * @param method such as {@code DataFrame.collect}
 * @param file the name of the source file that made the call
 */
public record Call(String method, String file, int line) {
    /** Holds the method, the file and the line, each form-encoded, with a space between them. */
    public static final String HEADER = "Pintail-Call";

    private static final Pattern PARTS = Pattern.compile("(\\S{1,200}) (\\S{1,800}) (\\d{1,9})");

    /** Reads the header. One that is malformed is ignored, as a malformed {@code traceparent} is. */
    public static Optional<Call> parse(String header) {
        Matcher parts = PARTS.matcher(header);
        try {
            return parts.matches()
                    ? Optional.of(
                            new Call(decode(parts.group(1)), decode(parts.group(2)), Integer.parseInt(parts.group(3))))
                    : Optional.empty();
        } catch (IllegalArgumentException badEscape) {
            return Optional.empty();
        }
    }

    public String toHeader() {
        return encode(method) + " " + encode(file) + " " + line;
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }

    private static String decode(String text) {
        return URLDecoder.decode(text, StandardCharsets.UTF_8);
    }
}
