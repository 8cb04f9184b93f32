package dev.pintail.protocol.catalog;

/** What the catalogue says of a name that can stand in {@code FROM}. */
public sealed interface Definition permits TableDefinition {}
