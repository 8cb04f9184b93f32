package dev.pintail.protocol.code;

import java.util.List;

/**
 * A step that an executor can load.
 *
 * @param step a serialised {@code dev.pintail.sdk.runtime.Step}
 * @param classPath the jars that hold the user's classes, in order
 * @param description a few words for a stage's description, such as {@code flatMap, reduceByKey}
 * @param forEffect whether it is run for what it does outside the job, and so must not run twice without need
 */
public record Code(Artifact step, List<Artifact> classPath, String description, boolean forEffect) {
    public Code(Artifact step, List<Artifact> classPath, String description) {
        this(step, classPath, description, false);
    }

    public Code runForEffect() {
        return new Code(step, classPath, description, true);
    }
}
