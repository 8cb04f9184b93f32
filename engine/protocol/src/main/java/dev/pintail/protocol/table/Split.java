package dev.pintail.protocol.table;

import dev.pintail.protocol.type.DataSize;

/**
 * A part of one version of one file.
 *
 * @param version changes whenever the file does
 * @param from where the part starts, in the format's own unit, such as row groups
 * @param to where the next part starts
 * @param size the stored size of the part
 */
public record Split(String location, String version, DataSize fileSize, long from, long to, DataSize size) {}
