package dev.pintail.storage.dataset;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** The small JSON files of a commit. */
final class Documents {
    private Documents() {}

    static void create(Storage storage, Location file, Record document) {
        storage.create(file, Json.write(document).getBytes(StandardCharsets.UTF_8));
    }

    /** Empty if the file is absent or empty. */
    static <T extends Record> Optional<T> read(Storage storage, Location file, Class<T> type) {
        try {
            return storage.readIfPresent(file)
                    .filter(json -> json.length > 0)
                    .map(json -> Json.read(new String(json, StandardCharsets.UTF_8), type));
        } catch (UncheckedIOException e) {
            throw new PintailException(ErrorCode.BAD_FILE, file + " is not as a commit wrote it", e);
        }
    }
}
