package dev.pintail.protocol.json;

/** The version of the messages and documents in this module, which each side of a connection tells the other. */
public final class Protocol {
    /** Raised by any change that the other side could misread. */
    public static final int VERSION = 1;

    /** The HTTP header in which it is stated. */
    public static final String HEADER = "Pintail-Protocol";

    private Protocol() {}
}
