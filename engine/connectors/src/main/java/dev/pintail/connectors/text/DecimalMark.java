package dev.pintail.connectors.text;

import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The two ways of writing numbers. Each groups thousands with the other's mark, a space or an apostrophe. */
public enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.');

    private final Pattern number;

    DecimalMark(char decimal, char grouping) {
        number = Pattern.compile("(?<sign>[-\u2212]?)(?<whole>0|[1-9]\\d*|[1-9]\\d{0,2}(?<group>[" + grouping
                + " '\u2019\u00A0\u202F])\\d{3}(?:\\k<group>\\d{3}){0,20})(?:[" + decimal
                + "](?<fraction>\\d+(?:[eE][+-]?\\d+)?))?");
    }

    static DecimalMark of(Locale locale) {
        return DecimalFormatSymbols.getInstance(locale).getDecimalSeparator() == ',' ? COMMA : POINT;
    }

    /** The number with a point and no groups, if the text is one that is written this way. */
    public Optional<String> plain(String text) {
        Matcher parts = number.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String whole = parts.group("group") == null
                ? parts.group("whole")
                : parts.group("whole").replace(parts.group("group"), "");
        String fraction = parts.group("fraction") == null ? "" : "." + parts.group("fraction");
        return Optional.of((parts.group("sign").isEmpty() ? "" : "-") + whole + fraction);
    }
}
