package dev.pintail.connectors.iceberg;

import dev.pintail.connectors.format.LocalFile;
import dev.pintail.connectors.format.Runs;
import dev.pintail.connectors.parquet.NumberedFile;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Location;
import dev.pintail.storage.cache.Excerpt;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Consecutive rows of a Parquet file: in place if it is local, and otherwise one row group that is fetched.
 *
 * @param excerpt what is fetched
 */
record Piece(NumberedFile file, long firstRow, long rows, Optional<Excerpt> excerpt) {
    private static final String ROW_NUMBER = "file_row_number";

    /** The kernel expects a filtered scan to keep one row in this many. */
    private static final int KERNEL_SELECTIVITY = 5;

    /** Of these row groups, in which the columns at these positions are read. */
    static List<Piece> of(NumberedFile file, List<NumberedFile.Group> groups, List<Integer> columns) {
        if (!(file.file().location() instanceof Location.Local)) {
            return groups.stream()
                    .map(group -> new Piece(file, group.firstRow(), group.rows(), Optional.of(group.excerpt(columns))))
                    .toList();
        }
        return Runs.of(groups, (group, next) -> group.firstRow() + group.rows() == next.firstRow()).stream()
                .map(run -> new Piece(
                        file,
                        run.getFirst().firstRow(),
                        run.stream().mapToLong(NumberedFile.Group::rows).sum(),
                        Optional.empty()))
                .toList();
    }

    /** Whether the kernel's file has just these rows. */
    boolean isWhole() {
        return excerpt.isPresent()
                || rows
                        == file.groups().stream()
                                .mapToLong(NumberedFile.Group::rows)
                                .sum();
    }

    /** The kernel's expression for a row's position in the whole file, given the name that the piece has in the query. */
    String position(String name) {
        if (file.fields().stream().anyMatch(field -> field.name().equalsIgnoreCase(ROW_NUMBER))) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "Rows cannot be found by their position in " + file.file().location()
                            + ", since it has a column named " + ROW_NUMBER);
        }
        return "(" + name + "." + ROW_NUMBER + " + " + (excerpt.isPresent() ? firstRow : 0) + ")";
    }

    /** The condition that keeps just these rows, in a form by which the kernel skips the other row groups. */
    Optional<String> filter(String name) {
        return isWhole()
                ? Optional.empty()
                : Optional.of("%1$s.%2$s >= %3$s AND %1$s.%2$s < %4$s"
                        .formatted(name, ROW_NUMBER, firstRow, firstRow + rows));
    }

    /** The kernel's table function for some pieces. Writers leave NaN out of their bounds, so it must expect some. */
    static String read(List<Piece> pieces, Function<Piece, LocalFile> files) {
        long estimate = pieces.stream()
                .mapToLong(piece -> piece.rows * (piece.isWhole() ? 1 : KERNEL_SELECTIVITY))
                .sum();
        return "read_parquet(" + LocalFile.list(pieces.stream().map(files).toList())
                + ", hive_partitioning = false, can_have_nan = true, explicit_cardinality = " + estimate + ")";
    }
}
