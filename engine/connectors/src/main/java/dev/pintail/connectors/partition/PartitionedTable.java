package dev.pintail.connectors.partition;

import dev.pintail.connectors.format.Schemas;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.Location;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.dataset.FileSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A format's table, and after its columns those that the folders name. As in Spark, a partition column that the files
 * hold too keeps its place there, but takes its type and values from the folders.
 */
public final class PartitionedTable implements Table {
    private final Table data;
    private final List<Field> schema;

    /** By position in the schema. Every other column has the same position in the data. */
    private final Map<Integer, PartitionColumn> partitions = new HashMap<>();

    private final Map<Integer, ColumnStatistics> statistics = new HashMap<>();

    private PartitionedTable(Table data, List<Field> dataColumns, List<PartitionColumn> columns, List<Location> files) {
        this.data = data;
        List<Field> fields = new ArrayList<>(dataColumns);
        for (PartitionColumn column : columns) {
            int position = Schemas.position(fields, column.field().name()).orElse(fields.size());
            if (position == fields.size()) {
                fields.add(column.field());
            } else {
                fields.set(position, column.field());
            }
            partitions.put(position, column);
            statistics.put(position, column.statistics(files));
        }
        this.schema = List.copyOf(fields);
    }

    /** Takes the way to describe the files alone, given the source less any partition columns that it declares. */
    public static Table of(Source source, FileSet found, Function<Source, Table> describe) {
        List<String> names = found.partitionColumns();
        List<Location> files = found.files().stream().map(StoredFile::location).toList();
        List<PartitionColumn> columns = IntStream.range(0, names.size())
                .mapToObj(level -> column(source, names.get(level), names.size() - level, files))
                .toList();
        Schemas.badName(columns.stream().map(PartitionColumn::field).toList()).ifPresent(problem -> {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED, "The partition folders of " + source.path() + " give " + problem);
        });
        List<Field> declared = source.schema().stream()
                .filter(field -> names.stream().noneMatch(field.name()::equalsIgnoreCase))
                .toList();
        Table data = describe.apply(new Source(source.path(), source.format(), declared, source.options()));
        return new PartitionedTable(data, source.schema().isEmpty() ? data.schema() : declared, columns, files);
    }

    private static PartitionColumn column(Source source, String name, int height, List<Location> files) {
        Optional<Field> declared = Schemas.position(source.schema(), name).map(source.schema()::get);
        if (declared.isPresent() && !Schemas.isFlatText(declared.get().type())) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "The partition column '" + name + "' cannot be of type "
                            + declared.get().type().typeName());
        }
        return declared.map(field -> new PartitionColumn(field, height))
                .orElseGet(() -> PartitionColumn.inferred(name, height, files));
    }

    @Override
    public List<Field> schema() {
        return schema;
    }

    @Override
    public long rows() {
        return data.rows();
    }

    @Override
    public ColumnStatistics statistics(int column) {
        ColumnStatistics known = statistics.get(column);
        return known != null ? known : data.statistics(column);
    }

    @Override
    public Scan scan(List<Integer> columns) {
        Scan ofData = data.scan(columns.stream()
                .filter(column -> !partitions.containsKey(column))
                .toList());
        return new Scan(PartitionedScan.FORMAT, new PartitionedScan(ofData, partitions).settled(), schema, columns);
    }

    @Override
    public List<Split> splits(List<ColumnRange> ranges) {
        return data
                .splits(ranges.stream()
                        .filter(range -> !partitions.containsKey(range.column()))
                        .toList())
                .stream()
                .filter(split -> ranges.stream().allMatch(range -> mayHold(split, range)))
                .toList();
    }

    private boolean mayHold(Split split, ColumnRange range) {
        PartitionColumn column = partitions.get(range.column());
        return column == null || column.mayBeWithin(Location.of(split.location()), range.range());
    }
}
