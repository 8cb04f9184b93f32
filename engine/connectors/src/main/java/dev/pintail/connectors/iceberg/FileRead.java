package dev.pintail.connectors.iceberg;

import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/**
 * A piece of a data file, and all that decides its rows.
 *
 * @param path as the table's metadata spells it
 * @param deleted the positions in its deletion vector
 */
record FileRead(
        String path, Piece piece, Projection projection, List<FileNotes.Deletes> deletes, RoaringBitmap deleted) {
    /** Whether the kernel can read the two as one list of files. */
    boolean isLike(FileRead other) {
        return piece.isWhole()
                && other.piece.isWhole()
                && deletes.isEmpty()
                && other.deletes.isEmpty()
                && projection.equals(other.projection);
    }
}
