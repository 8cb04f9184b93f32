package dev.pintail.benchmarks.programs;

/** A row of the customers. */
public record Customer(long id, String name, String country) {}
