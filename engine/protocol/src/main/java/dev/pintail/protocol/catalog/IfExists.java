package dev.pintail.protocol.catalog;

/** What creating something does if its name is taken. */
public enum IfExists {
    FAIL,
    IGNORE,
    REPLACE
}
