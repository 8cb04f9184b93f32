package dev.pintail.storage.dataset;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Locks a folder during a commit and tells readers which files count. The commit has taken effect as soon as every
 * new file is in the folder. Names are relative to the folder.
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

    boolean tookEffect(Storage storage, Location folder) {
        List<Location> wanted = newFiles.stream().map(folder::child).toList();
        List<Location> folders = wanted.stream()
                .flatMap(file -> file.parent().stream())
                .distinct()
                .toList();
        return Parallel.map(folders, storage::list).stream()
                .flatMap(listing -> listing.files().stream())
                .map(StoredFile::location)
                .collect(Collectors.toSet())
                .containsAll(wanted);
    }

    /** The files that are not part of the folder's data: the old ones if the commit took effect, else the new. */
    List<Location> superseded(Storage storage, Location folder) {
        return (tookEffect(storage, folder) ? oldFiles : newFiles)
                .stream().map(folder::child).toList();
    }
}
