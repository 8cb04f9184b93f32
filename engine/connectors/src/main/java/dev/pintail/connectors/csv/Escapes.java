package dev.pintail.connectors.csv;

import dev.pintail.connectors.text.TextHead;
import java.util.regex.Pattern;

/** Tells from the start of a file how it writes a quote within quotes, when the user has not said. */
final class Escapes {
    private static final String BREAKS = ",;|\t\r\n";

    private Escapes() {}

    /** If the file shows neither, a job's output has Spark's backslash, and any other the doubled quotes of RFC 4180. */
    static String of(TextHead head, String separator) {
        String breaks = Pattern.quote(BREAKS + separator.strip());
        if (shows(head, "\\\\\"[^" + breaks + "\"]")) {
            return "\\";
        }
        if (shows(head, "[^" + breaks + "\\\\]\"\"[^" + breaks + "]")) {
            return "\"";
        }
        return CsvDetector.isPartFile(head) || head.text().contains("\\\"\"") ? "\\" : "\"";
    }

    private static boolean shows(TextHead head, String pattern) {
        return Pattern.compile(pattern).matcher(head.text()).find();
    }
}
