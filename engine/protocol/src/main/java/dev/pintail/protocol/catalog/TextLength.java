package dev.pintail.protocol.catalog;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code char(n)} or {@code varchar(n)} asks of a string column. */
public record TextLength(Kind kind, int characters) {
    private static final Pattern TYPE = Pattern.compile("(?i)(varchar|character|char)\\((\\d{1,9})\\)");

    /** A {@code char} is padded with spaces to its length. */
    public enum Kind {
        CHAR,
        VARCHAR
    }

    /** Of a type that is written with no spaces, if it has a length. */
    public static Optional<TextLength> of(String type) {
        return Optional.of(TYPE.matcher(type))
                .filter(Matcher::matches)
                .map(parts -> new TextLength(
                        parts.group(1).equalsIgnoreCase("varchar") ? Kind.VARCHAR : Kind.CHAR,
                        Integer.parseInt(parts.group(2))));
    }

    public String typeName() {
        return kind.name().toLowerCase(Locale.ROOT) + "(" + characters + ")";
    }
}
