package dev.pintail.controlplane.home;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** A bearer token. It does not show itself in {@link #toString()}. */
public record Token(String secret) {
    private static final Pattern VISIBLE_ASCII = Pattern.compile("[!-~]+");
    private static final SecureRandom RANDOM = new SecureRandom();

    public static Token generate() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return new Token(HexFormat.of().formatHex(bytes));
    }

    /** Reads a token that the user gave, refusing one that could not be sent in a header. */
    public static Token parse(String text, String source) {
        if (!VISIBLE_ASCII.matcher(text.strip()).matches()) {
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST,
                    source + " must hold a token of visible ASCII characters, with no spaces");
        }
        return new Token(text.strip());
    }

    /** Compares in a time that says nothing of the secret. */
    public boolean matches(String offered) {
        return MessageDigest.isEqual(offered.getBytes(StandardCharsets.UTF_8), secret.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public String toString() {
        return "Token[hidden]";
    }
}
