package dev.pintail.controlplane.text;

/** Parts of text that may be of any length. */
public final class Excerpts {
    private Excerpts() {}

    /** The text or, if it has more than this many code points, that many and then three dots. */
    public static String head(String text, int characters) {
        return text.codePointCount(0, text.length()) <= characters
                ? text
                : text.substring(0, text.offsetByCodePoints(0, characters)) + "...";
    }
}
