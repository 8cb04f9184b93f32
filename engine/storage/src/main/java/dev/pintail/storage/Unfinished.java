package dev.pintail.storage;

import java.time.Instant;

/**
 * A write that has begun and not ended: a multipart upload on S3, or a temporary file on a disk.
 *
 * @param name includes the last segment of the name that was being written
 */
public record Unfinished(String name, Instant begun) {}
