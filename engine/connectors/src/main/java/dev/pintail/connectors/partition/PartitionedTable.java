package dev.pintail.connectors.partition;

import com.google.common.base.Suppliers;
import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.format.Sampled;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.SourceFormat;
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
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A format's table, and after its columns those that the folders name. As in Spark, a partition column that the files
 * hold too keeps its place there, but takes its type and values from the folders.
 */
public final class PartitionedTable implements Table {
    private final List<Field> schema;

    /** By position in the schema. Every other column has the same position in the data. */
    private final Map<Integer, PartitionColumn> partitions;

    private final List<StoredFile> files;
    private final Function<List<StoredFile>, Described> describe;
    private final Supplier<Described> described;
    private final IntFunction<OptionalInt> charLengths;
    private final Probe probe;
    private final Map<Integer, ColumnStatistics> statistics = new ConcurrentHashMap<>();

    /**
     * A table of the files alone.
     *
     * @param share how much of it is in the files that were asked about
     */
    private record Described(Table data, double share) {
        static Described of(Table data, List<StoredFile> all, List<StoredFile> asked) {
            return new Described(data, (double) bytes(asked) / Math.max(1, bytes(all)));
        }

        private static long bytes(List<StoredFile> files) {
            return files.stream().mapToLong(file -> file.size().bytes()).sum();
        }
    }

    private PartitionedTable(
            List<Field> schema,
            Map<Integer, PartitionColumn> partitions,
            List<StoredFile> files,
            Function<List<StoredFile>, Described> describe,
            IntFunction<OptionalInt> charLengths,
            Probe probe) {
        this.charLengths = charLengths;
        this.schema = schema;
        this.partitions = partitions;
        this.files = files;
        this.describe = describe;
        this.described = Suppliers.memoize(() -> describe.apply(files));
        this.probe = probe;
    }

    /** If the format knows the columns beforehand, it is asked only about the files that a query turns out to need. */
    public static Table of(Source source, FileSet found, SourceFormat format, Probe probe) {
        List<PartitionColumn> columns = columns(source, found);
        List<Field> declared = source.schema().stream()
                .filter(field -> found.partitionColumns().stream().noneMatch(field.name()::equalsIgnoreCase))
                .toList();
        Source plain = new Source(source.path(), source.format(), declared, source.options());
        Optional<List<Field>> known = format.columnsAhead(plain, found.files().getFirst());
        Function<List<StoredFile>, Described> describe;
        IntFunction<OptionalInt> ofData;
        if (known.isPresent()) {
            ofData = _ -> OptionalInt.empty();
            Source settled = new Source(source.path(), source.format(), known.get(), source.options());
            describe = asked -> new Described(format.table(settled, asked, probe), 1);
        } else {
            Table all = format.table(plain, found.files(), probe);
            describe = asked -> all instanceof Sampled sampled
                            && asked.size() < found.files().size()
                    ? new Described(sampled.over(asked), 1)
                    : Described.of(all, found.files(), asked);
            ofData = all::charLength;
        }
        List<Field> schema = new ArrayList<>(
                source.schema().isEmpty()
                        ? known.orElseGet(
                                () -> describe.apply(found.files()).data().schema())
                        : declared);
        Map<Integer, PartitionColumn> partitions = new HashMap<>();
        for (PartitionColumn column : columns) {
            int position = Schemas.position(schema, column.field().name()).orElse(schema.size());
            if (position == schema.size()) {
                schema.add(column.field());
            } else {
                schema.set(position, column.field());
            }
            partitions.put(position, column);
        }
        PartitionedTable table = new PartitionedTable(
                List.copyOf(schema),
                partitions,
                found.files(),
                describe,
                column -> partitions.containsKey(column) ? OptionalInt.empty() : ofData.apply(column),
                probe);
        // A value that is not of its declared type shows now.
        partitions.keySet().forEach(table::statistics);
        return table;
    }

    private static List<PartitionColumn> columns(Source source, FileSet found) {
        List<String> names = found.partitionColumns();
        List<PartitionColumn> columns = IntStream.range(0, names.size())
                .mapToObj(level -> column(source, names.get(level), names.size() - level, locations(found.files())))
                .toList();
        Schemas.badName(columns.stream().map(PartitionColumn::field).toList()).ifPresent(problem -> {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED, "The partition folders of " + source.path() + " give " + problem);
        });
        return columns;
    }

    private static PartitionColumn column(Source source, String name, int height, List<Location> files) {
        Optional<Field> declared = Schemas.position(source.schema(), name).map(source.schema()::get);
        if (declared.isPresent() && !Schemas.isFlatText(declared.get().type())) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "The partition column '" + name + "' cannot be of type "
                            + declared.get().type().typeName());
        }
        Field field = declared.orElseGet(() -> new Field(name, PartitionColumn.inferredType(height, files)));
        return new PartitionColumn(field, height, Options.zone(source.options()));
    }

    private static List<Location> locations(List<StoredFile> files) {
        return files.stream().map(StoredFile::location).toList();
    }

    @Override
    public List<Field> schema() {
        return schema;
    }

    @Override
    public OptionalInt charLength(int column) {
        return charLengths.apply(column);
    }

    @Override
    public long rows() {
        return Math.round((double) data().rows() * described.get().share());
    }

    @Override
    public ColumnStatistics statistics(int column) {
        PartitionColumn partition = partitions.get(column);
        if (partition != null) {
            return statistics.computeIfAbsent(column, _ -> partition.statistics(locations(files)));
        }
        ColumnStatistics all = data().statistics(column);
        return new ColumnStatistics(
                all.range(),
                all.distinctValues(),
                all.storedSize().times(described.get().share()),
                all.averageWidth());
    }

    @Override
    public int files() {
        return files.size();
    }

    @Override
    public Set<Integer> partitionColumns() {
        return partitions.keySet();
    }

    @Override
    public Table where(List<Integer> columns, String condition) {
        List<PartitionColumn> tested = columns.stream()
                .map(column -> Objects.requireNonNull(partitions.get(column)))
                .toList();
        return new PartitionedTable(
                schema, partitions, Pruning.filesWhere(files, tested, condition, probe), describe, charLengths, probe);
    }

    @Override
    public Scan scan(List<Integer> columns) {
        Scan ofData = data().scan(columns.stream()
                .filter(column -> !partitions.containsKey(column))
                .toList());
        return new Scan(PartitionedScan.FORMAT, new PartitionedScan(ofData, partitions).settled(), schema, columns);
    }

    @Override
    public List<Split> splits(List<ColumnRange> ranges) {
        Set<String> kept =
                files.stream().map(file -> file.location().toString()).collect(Collectors.toSet());
        return data()
                .splits(ranges.stream()
                        .filter(range -> !partitions.containsKey(range.column()))
                        .toList())
                .stream()
                .filter(split -> kept.contains(split.location()))
                .toList();
    }

    private Table data() {
        return described.get().data();
    }
}
