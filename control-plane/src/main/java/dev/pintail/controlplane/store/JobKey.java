package dev.pintail.controlplane.store;

import org.jspecify.annotations.Nullable;

/**
 * A name under which a tenant's job was submitted. Each turn of a name belongs to one job.
 *
 * @param digest of the request, if later ones are to be compared with it
 */
public record JobKey(String name, int turn, @Nullable String digest) {}
