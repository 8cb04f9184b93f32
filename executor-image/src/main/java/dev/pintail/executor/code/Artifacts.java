package dev.pintail.executor.code;

import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.Excerpt;
import dev.pintail.storage.cache.Lease;
import dev.pintail.storage.cache.ReadCache;
import java.util.List;

/** What clients have uploaded: files in one folder, named by their hashes. */
public record Artifacts(Location folder, Storage storage, ReadCache cache) {
    StoredFile find(Artifact artifact) {
        return storage.find(folder.child(artifact.hash()))
                .orElseThrow(() -> new PintailException(
                        ErrorCode.NOT_FOUND,
                        "The job's code or data " + artifact.hash() + " was never uploaded, or has expired"));
    }

    /** Local copies, which outlast the artifacts' expiry. */
    Lease lease(List<Artifact> artifacts) {
        return cache.lease(artifacts.stream()
                .map(this::find)
                .map(file -> Excerpt.of(file, file.extent()))
                .toList());
    }
}
