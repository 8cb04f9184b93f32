package dev.pintail.connectors;

import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.Splits;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Tables over whole Arrow IPC stream files, which executors read themselves. */
public final class ArrowTables {
    private ArrowTables() {}

    /**
     * A table with a partition for each file, in this order. A file may be listed more than once. Each split counts
     * bytes and covers its file.
     *
     * @throws PintailException {@code PATH_NOT_FOUND} if a file is missing
     */
    public static Table of(List<Field> schema, List<Location> files, Storage storage) {
        return new ArrowTable(
                schema,
                Parallel.map(
                        files,
                        location -> storage.find(location)
                                .map(file -> Splits.of(file, 0, file.size().bytes(), file.size()))
                                .orElseThrow(() -> new PintailException(
                                        ErrorCode.PATH_NOT_FOUND, "Path does not exist: " + location))));
    }

    private record ArrowTable(List<Field> schema, List<Split> splits) implements Table {
        @Override
        public long rows() {
            return (long) Math.ceil((double) Splits.size(splits).bytes() / rowWidth());
        }

        @Override
        public ColumnStatistics statistics(int column) {
            double width = Schemas.width(schema.get(column).type());
            return new ColumnStatistics(
                    Optional.empty(), OptionalLong.empty(), Splits.size(splits).times(width / rowWidth()), width);
        }

        @Override
        public boolean partitioned() {
            return true;
        }

        @Override
        public Scan scan(List<Integer> columns) {
            return new Scan(Scan.ARROW, Map.of(), schema, columns);
        }

        @Override
        public List<Split> splits(List<ColumnRange> ranges) {
            return splits;
        }

        private double rowWidth() {
            return Math.max(
                    1,
                    schema.stream()
                            .mapToDouble(column -> Schemas.width(column.type()))
                            .sum());
        }
    }
}
