package dev.pintail.controlplane.access;

/** A credential is unknown, or has ended. The message is for whoever offered it. */
public final class Denied extends RuntimeException {
    public Denied(String message) {
        super(message);
    }
}
