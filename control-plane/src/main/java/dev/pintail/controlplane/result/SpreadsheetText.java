package dev.pintail.controlplane.result;

import java.util.regex.Pattern;

/** Keeps a spreadsheet from running text as a formula, by putting an apostrophe where one could begin. */
final class SpreadsheetText {
    /** In locales that separate fields with semicolons, a cell can also begin inside what we wrote as one field. */
    private static final Pattern FORMULA = Pattern.compile("(?:^|(?<=[;\t\r\n]))(?=[ \"]*+[-=+@－＝＋＠])");

    private SpreadsheetText() {}

    /** The text of a {@link Column#value}. A negative number stays a number. */
    static String of(Object value) {
        String text = SparkText.of(value);
        boolean finite = value instanceof Number number && Double.isFinite(number.doubleValue());
        return finite ? text : FORMULA.matcher(text).replaceAll("'");
    }
}
