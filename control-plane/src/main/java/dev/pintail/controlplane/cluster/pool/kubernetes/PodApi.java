package dev.pintail.controlplane.cluster.pool.kubernetes;

import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The requests that are made about one pod. Each blocks. */
interface PodApi {
    /**
     * Creates the pod, unless an earlier request did.
     *
     * @param secrets unless empty, the content of a Secret that has the pod's name and goes when the pod does
     * @return why that failed, if it did
     */
    Optional<Rejection> create(Pod pod, Map<String, String> secrets);

    /** Asks for the pod to be removed, if it exists. A failure is only logged. */
    void delete(String name, Haste haste);

    /**
     * Follows what our container prints, until it exits or the connection breaks. Each line starts with its time and a
     * space.
     *
     * @param since lines from up to a second before this may come too
     */
    InputStream log(String name, Instant since) throws IOException;

    /** How soon a deleted pod goes. */
    enum Haste {
        /** It gets SIGTERM and its whole grace period, in which an executor hands over its shuffles. */
        GENTLY,
        /** It is killed, and goes when the kubelet has said how it ended. */
        AT_ONCE,
        /** It goes without a word from its node, which may have vanished. */
        BY_FORCE
    }

    /**
     * Why a pod was not created.
     *
     * @param status the HTTP status, or a number below 100 if there was no answer
     */
    record Rejection(int status, String message) {
        private static final Pattern QUOTA = Pattern.compile("exceeded quota|status unknown for quota");

        /** Whether the same request could succeed later. A full quota is refused with the same status as a policy. */
        boolean mayPass() {
            return switch (status) {
                case 403 -> QUOTA.matcher(message).find();
                case 404, 413 -> false;
                default -> !isMalformed();
            };
        }

        boolean isMalformed() {
            return status == 400 || status == 422;
        }
    }
}
