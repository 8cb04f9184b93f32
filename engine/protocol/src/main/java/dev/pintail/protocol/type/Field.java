package dev.pintail.protocol.type;

/** A column of a table, or a field of a struct. A schema is a list of these. */
public record Field(String name, DataType type) {}
