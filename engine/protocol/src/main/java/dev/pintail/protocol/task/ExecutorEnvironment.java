package dev.pintail.protocol.task;

/** The environment variables with which a pool starts an executor. */
public final class ExecutorEnvironment {
    /** The WebSocket URL to dial. The executor exits when that stream ends. */
    public static final String CONTROL_URL = "PINTAIL_CONTROL_URL";
    /** The bearer token for that stream and for Flight. It is not the token that users hold. */
    public static final String SECRET = "PINTAIL_EXECUTOR_SECRET";

    public static final String ID = "PINTAIL_EXECUTOR_ID";
    public static final String CORES = "PINTAIL_EXECUTOR_CORES";
    /** The limit on the whole process, in bytes. */
    public static final String MEMORY = "PINTAIL_EXECUTOR_MEMORY";
    /** A folder of the executor's own, for spill, shuffle and cached input. It empties the folder when it exits. */
    public static final String SCRATCH = "PINTAIL_EXECUTOR_SCRATCH";

    /** The storage folder that holds each artifact, under its hash. */
    public static final String ARTIFACTS = "PINTAIL_EXECUTOR_ARTIFACTS";

    private ExecutorEnvironment() {}
}
