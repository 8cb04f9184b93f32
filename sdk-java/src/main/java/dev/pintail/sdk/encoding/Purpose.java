package dev.pintail.sdk.encoding;

/** What tagged bytes are for. */
enum Purpose {
    /** To come back as an equal value. */
    VALUE,
    /** Also to be compared, in place of the value. */
    KEY
}
