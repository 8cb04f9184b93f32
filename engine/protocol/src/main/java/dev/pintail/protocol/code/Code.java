package dev.pintail.protocol.code;

import java.util.List;

/**
 * A step that an executor can load.
 *
 * @param step a serialised {@code dev.pintail.sdk.runtime.Step}
 * @param classPath the jars that hold the user's classes, in order
 * @param description a few words for a stage's description, such as {@code flatMap, reduceByKey}
 */
public record Code(Artifact step, List<Artifact> classPath, String description) {}
