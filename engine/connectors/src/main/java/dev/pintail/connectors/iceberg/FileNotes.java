package dev.pintail.connectors.iceberg;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.table.Split;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a table's metadata adds to one data file. It travels in the detail of the file's splits.
 *
 * @param constants by id, the kernel's expression for each column or field that is not null if the file lacks it
 */
public record FileNotes(Map<Integer, String> constants, List<Deletes> deletes) {
    private static final FileNotes NONE = new FileNotes(Map.of(), List.of());

    /** A file that says which rows are gone. */
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    public sealed interface Deletes {
        String file();
    }

    /** Parquet, with the data file and the position of each row. */
    public record Positions(String file) implements Deletes {}

    /** Parquet, with the values that each row has in the columns of these ids. */
    public record Values(String file, List<Integer> ids) implements Deletes {}

    /** A deletion vector, at this place in its file. */
    public record Vector(String file, long offset, long length) implements Deletes {}

    public @Nullable String detail() {
        return equals(NONE) ? null : Json.write(this);
    }

    static FileNotes of(Split split) {
        return split.detail() == null ? NONE : Json.read(split.detail(), FileNotes.class);
    }
}
