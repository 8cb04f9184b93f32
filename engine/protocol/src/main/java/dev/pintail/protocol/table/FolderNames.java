package dev.pintail.protocol.table;

import java.util.regex.Pattern;

/** Spells the names of Hive-style folders, {@code column=value}, as Spark does. */
public final class FolderNames {
    /** The value that stands for null. */
    public static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    /** Spark's set of characters, and NUL. */
    private static final Pattern SPECIAL = Pattern.compile("[\\x00-\\x1F\\x7F\"#%'*/:=?\\\\{\\[\\]^]");

    private FolderNames() {}

    /** The name of a value's folder, which is always one visible segment. The empty string stands for null too. */
    public static String of(String column, String value) {
        // Escaped, a leading dot does not hide the folder, and text that spells the mark for null stays text.
        String text = value.equals(NULL) ? "%5F" + NULL.substring(1) : escape(value);
        return escape(column).replaceFirst("^\\.", "%2E") + "=" + (value.isEmpty() ? NULL : text);
    }

    /** Only characters of ASCII are changed. */
    public static String escape(String text) {
        return SPECIAL.matcher(text)
                .replaceAll(special -> "%%%02X".formatted((int) special.group().charAt(0)));
    }
}
