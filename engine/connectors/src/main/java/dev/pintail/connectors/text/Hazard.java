package dev.pintail.connectors.text;

/** What some records may hold that the kernel has trouble with. */
public enum Hazard {
    /** An escape that escapes nothing, as in a Windows path. The kernel drops it. */
    LONE_ESCAPE,
    /** The kernel's threads guess where records start, and may take the line after such a break for one. */
    QUOTED_LINE_BREAK,
    /** More digits than a double is sure to keep. The kernel turns every fraction in JSON into one. */
    LONG_NUMBER;

    /** The fewest digits and points in a row that make a {@link #LONG_NUMBER}. */
    public static final int LONG_NUMBER_LENGTH = 16;
}
