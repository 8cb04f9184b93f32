package dev.pintail.protocol.json;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.regex.Pattern;

/** The headers with which a client makes its requests safe to repeat, and safe across versions. */
public final class RequestHeaders {
    /** The client's {@link Protocol#VERSION}. */
    public static final String PROTOCOL = "Pintail-Protocol";

    /** The user's name for a piece of work, which is run again only if it has failed. */
    public static final String IDEMPOTENCY_KEY = "Idempotency-Key";

    /** The client's name for one submission, which comes to the same job however often it is sent. */
    public static final String SUBMISSION = "Pintail-Submission";

    private static final Pattern KEY = Pattern.compile("[!-~]{1,255}");

    private RequestHeaders() {}

    /** Returns the text if it can be the value of {@link #IDEMPOTENCY_KEY} or {@link #SUBMISSION}, and otherwise throws. */
    public static String checkKey(String text) {
        if (!KEY.matcher(text).matches()) {
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST, "A key must be 1 to 255 visible ASCII characters, with no spaces");
        }
        return text;
    }
}
