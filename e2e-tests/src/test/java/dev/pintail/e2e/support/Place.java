package dev.pintail.e2e.support;

/** A kind of storage. */
public enum Place {
    FOLDER,
    S3
}
