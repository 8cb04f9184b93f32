package dev.pintail.storage.dataset;

import dev.pintail.storage.Location;
import java.util.Optional;

/**
 * Which of the files beneath some paths are a table's.
 *
 * @param base the folder beneath which partition folders give columns, if that is not each path itself
 * @param nameFilter a glob that the files' own names must match
 */
public record Selection(Depth depth, Optional<Location> base, Optional<String> nameFilter) {
    public static final Selection USUAL = new Selection(Depth.PARTITIONS, Optional.empty(), Optional.empty());

    /** Which folders are entered. */
    public enum Depth {
        PARTITIONS,
        /** All that are not hidden, and then none gives a column. */
        ALL_FOLDERS
    }
}
