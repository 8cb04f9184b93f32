package dev.pintail.protocol.code;

import java.util.List;

/** A user's whole program, to be run in the service. The class path holds jars, in order. */
public record Program(List<Artifact> classPath, String mainClass, List<String> arguments) {}
