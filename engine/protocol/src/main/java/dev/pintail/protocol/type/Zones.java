package dev.pintail.protocol.type;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.regex.Pattern;

/** Reads the names of time zones as Spark does. */
public final class Zones {
    /** The zone by name, which patterns print as UTC where they would print its offset as Z. */
    public static final ZoneId UTC = ZoneId.of("UTC");

    private static final Pattern SHORT_HOUR = Pattern.compile("([+-])(\\d):");
    private static final Pattern SHORT_MINUTE = Pattern.compile("([+-]\\d\\d):(\\d)$");

    private Zones() {}

    /**
     * A region, one of Java's three-letter names, or an offset, whose hours and minutes may have one digit.
     *
     * @throws PintailException if there is no such zone
     */
    public static ZoneId named(String name) {
        String padded = SHORT_MINUTE
                .matcher(SHORT_HOUR.matcher(name).replaceFirst("$10$2:"))
                .replaceFirst("$1:0$2");
        try {
            return ZoneId.of(padded, ZoneId.SHORT_IDS);
        } catch (DateTimeException e) {
            throw new PintailException(
                    ErrorCode.INVALID_VALUE,
                    "'%.60s' is not a time zone, such as Europe/Paris or +05:30".formatted(name),
                    e);
        }
    }
}
