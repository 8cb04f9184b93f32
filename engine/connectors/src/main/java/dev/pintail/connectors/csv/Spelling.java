package dev.pintail.connectors.csv;

import dev.pintail.connectors.text.DecimalMark;
import dev.pintail.connectors.text.ValueParser;
import dev.pintail.protocol.type.Primitive;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** A way in which people write numbers or dates, other than the one that the kernel reads. */
enum Spelling {
    DECIMAL_POINT,
    DECIMAL_COMMA,
    DAY_FIRST,
    MONTH_FIRST,
    /** The option {@code dateFormat}. */
    DATE_PATTERN,
    /** The option {@code timestampFormat}. */
    TIMESTAMP_PATTERN;

    /** Those that the options leave open. */
    static Set<Spelling> allowedBy(CsvDialect dialect) {
        ValueParser parser = new ValueParser(dialect.settings());
        Set<Spelling> allowed = EnumSet.allOf(Spelling.class);
        boolean hasPattern = parser.hasPattern(Primitive.DATE) || parser.hasPattern(Primitive.TIMESTAMP);
        boolean prefersText =
                dialect.options().choice("preferDate", "true", "false").equals("false");
        allowed.removeIf(spelling -> switch (spelling) {
            case DECIMAL_POINT -> parser.mark().equals(Optional.of(DecimalMark.COMMA));
            case DECIMAL_COMMA -> parser.mark().equals(Optional.of(DecimalMark.POINT));
            case DAY_FIRST, MONTH_FIRST -> hasPattern || prefersText;
            case DATE_PATTERN -> !parser.hasPattern(Primitive.DATE) || prefersText;
            case TIMESTAMP_PATTERN -> !parser.hasPattern(Primitive.TIMESTAMP);
        });
        return allowed;
    }

    boolean isOfNumbers() {
        return this == DECIMAL_POINT || this == DECIMAL_COMMA;
    }

    boolean isPattern() {
        return this == DATE_PATTERN || this == TIMESTAMP_PATTERN;
    }

    /** The one that reads some of the same text as other values, or this one if there is none. */
    Spelling rival() {
        return switch (this) {
            case DECIMAL_POINT -> DECIMAL_COMMA;
            case DECIMAL_COMMA -> DECIMAL_POINT;
            case DAY_FIRST -> MONTH_FIRST;
            case MONTH_FIRST -> DAY_FIRST;
            case DATE_PATTERN, TIMESTAMP_PATTERN -> this;
        };
    }

    /** The value as the kernel reads it, if the text is one that is spelled this way. */
    Optional<String> plain(String text, ValueParser parser) {
        return switch (this) {
            case DECIMAL_POINT -> DecimalMark.POINT.plain(text.strip()).or(() -> parser.notFinite(text));
            case DECIMAL_COMMA -> DecimalMark.COMMA.plain(text.strip()).or(() -> parser.notFinite(text));
            case DAY_FIRST -> WrittenDates.dayFirst(text.strip());
            case MONTH_FIRST -> WrittenDates.monthFirst(text.strip());
            case DATE_PATTERN -> parser.parse(text, Primitive.DATE);
            case TIMESTAMP_PATTERN -> parser.parse(text, Primitive.TIMESTAMP);
        };
    }
}
