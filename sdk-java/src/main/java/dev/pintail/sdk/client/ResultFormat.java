package dev.pintail.sdk.client;

/** How a job's rows are encoded when they are fetched. */
public enum ResultFormat {
    /** An Arrow IPC stream. */
    ARROW,
    /** UTF-8 text with one object a line, holding every column in order. */
    JSON,
    /** UTF-8 text with a header row. Null is an empty field, and the empty string is quoted. */
    CSV
}
