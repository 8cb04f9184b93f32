package dev.pintail.storage;

import dev.pintail.protocol.type.DataSize;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An object's version is its entity tag, less the quotes, which not every server puts in every answer. */
final class EntityTags {
    private EntityTags() {}

    static StoredFile file(Location object, @Nullable String tag, long size) {
        return new StoredFile(object, Objects.toString(tag, "").replace("\"", ""), new DataSize(size));
    }

    static String of(StoredFile file) {
        return '"' + file.version() + '"';
    }
}
