package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.store.Artifacts;
import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.IOException;
import java.io.InputStream;

/** What each route under {@code /v1/artifacts} does. */
record ArtifactRoutes(Artifacts artifacts) {
    /** Counts as a use, since a client that is told of an artifact does not upload it. */
    void check(Exchange exchange) {
        exchange.sendEmpty(artifacts.use(exchange.tenant().name(), artifact(exchange)) ? 200 : 404);
    }

    void upload(Exchange exchange) {
        try (InputStream content = exchange.rawBody()) {
            artifacts.put(exchange.tenant().name(), artifact(exchange), content);
        } catch (PintailException e) {
            throw e.failure().code() == ErrorCode.LIMIT_EXCEEDED ? new Refusal(413, e.failure()) : e;
        } catch (IOException e) {
            throw new PintailException(
                    ErrorCode.STORAGE_UNAVAILABLE, "Cannot store the artifact: " + e.getMessage(), e);
        }
        exchange.sendEmpty(204);
    }

    private static Artifact artifact(Exchange exchange) {
        return new Artifact(exchange.pathParameter("hash"));
    }
}
