package dev.pintail.connectors.parquet;

import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.Splits;
import dev.pintail.connectors.format.Widening;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.parquet.format.RowGroup;

/** What planning keeps of a footer. */
record ParquetFile(StoredFile file, List<Field> schema, List<Group> groups) {
    static ParquetFile of(StoredFile file, Footer footer) {
        List<RowGroup> rowGroups = footer.rowGroups();
        List<Group> groups = new ArrayList<>();
        Set<DataType> hybridTypes = HybridCalendar.typesIn(footer);
        long row = 0;
        long unassigned = file.size().bytes();
        for (RowGroup group : rowGroups) {
            List<ChunkSummary> chunks = footer.columns().stream()
                    .map(column -> ChunkSummary.of(column, group))
                    .toList();
            long size = groups.size() == rowGroups.size() - 1
                    ? unassigned
                    : chunks.stream().mapToLong(ChunkSummary::storedBytes).sum();
            groups.add(new Group(
                    file, Splits.of(file, row, row + group.getNum_rows(), new DataSize(size)), chunks, hybridTypes));
            row += group.getNum_rows();
            unassigned -= size;
        }
        return new ParquetFile(
                file, footer.columns().stream().map(ParquetColumn::field).toList(), groups);
    }

    long heapBytes() {
        return 256L * schema.size() * (groups.size() + 1);
    }

    /** The row groups, with just these columns in this order. */
    List<Group> groups(List<Field> columns) {
        if (columns.equals(schema)) {
            return groups;
        }
        List<Function<Group, ChunkSummary>> chunks =
                columns.stream().map(this::chunk).toList();
        return groups.stream()
                .map(group -> new Group(
                        file,
                        group.split(),
                        chunks.stream().map(chunk -> chunk.apply(group)).toList(),
                        group.hybridTypes()))
                .toList();
    }

    private Function<Group, ChunkSummary> chunk(Field column) {
        int position = Schemas.position(schema, column.name()).orElse(-1);
        if (position < 0) {
            return _ -> ChunkSummary.MISSING;
        }
        DataType stored = schema.get(position).type();
        if (!Widening.allows(stored, column.type())) {
            throw new PintailException(
                    ErrorCode.TYPE_MISMATCH,
                    "The column '%s' is %s in %s, and cannot be read as %s"
                            .formatted(
                                    column.name(),
                                    stored.typeName(),
                                    file.location(),
                                    column.type().typeName()));
        }
        return group -> group.chunks().get(position).as(column.type());
    }

    /**
     * A row group. Its split counts rows from the start of the file, so a task can read it without the footer.
     *
     * @param hybridTypes the types whose values are in the {@link HybridCalendar}
     */
    record Group(StoredFile file, Split split, List<ChunkSummary> chunks, Set<DataType> hybridTypes) {
        long rows() {
            return split.to() - split.from();
        }
    }
}
