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

    /** The most that it may keep in that folder, in bytes. If unset, it goes by the free space there. */
    public static final String DISK = "PINTAIL_EXECUTOR_DISK";

    /** The storage folder to which it hands shuffle output when it is drained, in a folder named for each job. */
    public static final String SPOOL = "PINTAIL_EXECUTOR_SPOOL";

    /** The IP address at which other executors reach it. If unset, it serves shuffles on loopback. */
    public static final String HOST = "PINTAIL_EXECUTOR_HOST";

    /** If {@code true}, another control plane may take over the jobs, so it spools all its output when it loses this one. */
    public static final String HAND_OVER = "PINTAIL_EXECUTOR_HAND_OVER";

    /** How many requests an attempt reports, if fewer than {@link Activity#MOST_PER_ATTEMPT}. The user sets this one. */
    public static final String TRACE_REQUESTS = "PINTAIL_TRACE_REQUESTS";

    private ExecutorEnvironment() {}
}
