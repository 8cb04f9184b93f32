package dev.pintail.protocol.stage;

import dev.pintail.protocol.type.DataSize;

/**
 * What a stage's tasks read of one table.
 *
 * @param name what the user called it
 * @param bytes the stored size of the parts that they read, with all of their columns
 * @param medianFile the size of a typical one of the files, whole
 */
public record TableInput(String name, int files, DataSize bytes, DataSize medianFile) {}
