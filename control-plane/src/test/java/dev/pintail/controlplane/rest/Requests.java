package dev.pintail.controlplane.rest;

import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobRequest;

/** Lets tests of other packages read a request's body as a route does. */
public final class Requests {
    private Requests() {}

    public static JobRequest read(byte[] body) {
        try {
            return RequestReader.read(body);
        } catch (Refusal refusal) {
            throw new PintailException(refusal.failure());
        }
    }
}
