package dev.pintail.storage.dataset;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import dev.pintail.storage.Listing;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Locks a folder during a commit and tells readers which files count. The commit has taken effect as soon as every
 * new file is in the folder.
 */
record Marker(String job, List<String> oldFiles, List<String> newFiles) {
    static final String NAME = "_pintail-commit.json";

    static Optional<Marker> read(Storage storage, Location folder) {
        Location file = folder.child(NAME);
        try {
            return storage.readIfPresent(file)
                    .map(json -> Json.read(new String(json, StandardCharsets.UTF_8), Marker.class));
        } catch (UncheckedIOException e) {
            throw new PintailException(ErrorCode.BAD_FILE, file + " is not a valid commit marker", e);
        }
    }

    byte[] bytes() {
        return Json.write(this).getBytes(StandardCharsets.UTF_8);
    }

    boolean tookEffect(Listing folder) {
        return folder.files().stream()
                .map(StoredFile::name)
                .collect(Collectors.toSet())
                .containsAll(newFiles);
    }

    /** The folder's files that are not part of its data: the old ones if the commit took effect, else the new. */
    List<StoredFile> superseded(Listing folder) {
        Set<String> names = Set.copyOf(tookEffect(folder) ? oldFiles : newFiles);
        return folder.files().stream()
                .filter(file -> names.contains(file.name()))
                .toList();
    }
}
