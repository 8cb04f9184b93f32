package dev.pintail.protocol.error;

/** Whose fault a failure is. This decides the exit code and whether a task is retried. */
public enum Fault {
    USER,
    RESOURCES,
    SYSTEM
}
