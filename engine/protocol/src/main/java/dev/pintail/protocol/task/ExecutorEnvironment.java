package dev.pintail.protocol.task;

/** The environment variables with which a pool starts an executor. */
public final class ExecutorEnvironment {
    /** The WebSocket URL to dial. The executor exits when that stream ends. */
    public static final String CONTROL_URL = "PINTAIL_CONTROL_URL";
    /** The one certificate, as PEM, that the control plane may show. It is set if that URL is encrypted. */
    public static final String CONTROL_CERTIFICATE = "PINTAIL_CONTROL_CERTIFICATE";

    /** What the executors of one tenant and one leader share: the bearer token for Flight. Users never hold it. */
    public static final String SECRET = "PINTAIL_EXECUTOR_SECRET";

    /** Opens the stream once, for this executor alone. The bearer token there is this, a full stop and the secret. */
    public static final String TICKET = "PINTAIL_EXECUTOR_TICKET";

    /** The TLS key for Flight, as PEM, which is shared as the secret is. If unset, Flight is not encrypted. */
    public static final String KEY = "PINTAIL_EXECUTOR_KEY";

    /** That key's certificate, as PEM. */
    public static final String CERTIFICATE = "PINTAIL_EXECUTOR_CERTIFICATE";

    /** Not a variable, but the host that this certificate names, since no pod's address is known ahead. */
    public static final String PEER_NAME = "executor.pintail.invalid";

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
