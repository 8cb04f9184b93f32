package dev.pintail.connectors.text;

import dev.pintail.connectors.format.Memo;
import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.Splits;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Input;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * Text files. A split counts bytes, and holds the lines that start within it.
 *
 * @param options settled options, for the scan
 */
public record TextTable(String format, Map<String, String> options, List<Field> schema, long rows, List<Split> splits)
        implements Table {
    /** The option by which a user makes each split a partition. */
    public static final String MIN_PARTITIONS = "minPartitions";

    /** The size of a split, and about as much as one task of a probe reads. */
    public static final DataSize CHUNK = DataSize.ofMebibytes(32);

    /** Cuts each file that is not compressed into chunks that are no larger than this. */
    static List<Split> chunks(List<StoredFile> files, DataSize most) {
        return files.stream()
                .flatMap(file -> (Compression.isUsedBy(file)
                                ? List.of(file.extent())
                                : file.extent().pieces(CHUNK.min(most)))
                        .stream()
                                .map(range ->
                                        Splits.of(file, range.start(), range.end(), new DataSize(range.length()))))
                .toList();
    }

    /** Those files that have any bytes. */
    public static List<StoredFile> nonEmpty(List<StoredFile> files) {
        return files.stream().filter(file -> file.size().bytes() > 0).toList();
    }

    /** Remembers tables by their source and the versions of their files. */
    public static Memo<List<Object>, TextTable> memo() {
        return new Memo<>((_, table) -> table.heapBytes());
    }

    /** An estimate. */
    public long heapBytes() {
        return 512L * (splits.size() + schema.size());
    }

    public TextTable withSchema(List<Field> columns) {
        return new TextTable(format, options, columns, rows, splits);
    }

    public TextTable withOptions(Map<String, String> settled) {
        return new TextTable(format, settled, schema, rows, splits);
    }

    @Override
    public ColumnStatistics statistics(int column) {
        // Reading one column means fetching them all, but the planner adds these sizes up.
        DataSize size = Splits.size(splits).times(1.0 / schema.size());
        DataType type = schema.get(column).type();
        double textWidth = (double) size.bytes() / Math.max(1, rows) + Integer.BYTES;
        double width = type == Primitive.STRING || Schemas.isNested(type)
                ? Math.max(textWidth, Schemas.width(type))
                : Schemas.width(type);
        return new ColumnStatistics(Optional.empty(), OptionalLong.empty(), size, width);
    }

    @Override
    public boolean partitioned() {
        return Options.unchecked(options).text(MIN_PARTITIONS).isPresent();
    }

    @Override
    public Scan scan(List<Integer> columns) {
        return new Scan(format, options, schema, columns);
    }

    @Override
    public List<Split> splits(List<ColumnRange> ranges) {
        return splits;
    }

    /**
     * Runs a query over all columns of this table, each chunk of a file in a task of its own.
     *
     * @param sql reads the first input and yields {@code width} strings, none of them null
     */
    public List<List<String>> probe(Probe probe, String sql, int width) {
        Fragment fragment = new Fragment(
                sql,
                List.of(new Input.FromTable(
                        scan(IntStream.range(0, schema.size()).boxed().toList()))),
                IntStream.range(0, width)
                        .mapToObj(column -> new Field(KernelSql.column(column), Primitive.STRING))
                        .toList(),
                new Output.Answer(),
                false);
        return probe.run(fragment, tasks()).stream()
                .map(row ->
                        row.stream().map(value -> Objects.requireNonNull(value)).toList())
                .toList();
    }

    private List<Slice> tasks() {
        List<Slice> tasks = new ArrayList<>();
        int first = 0;
        DataSize size = DataSize.ZERO;
        for (int next = 0; next < splits.size(); next++) {
            size = size.plus(splits.get(next).size());
            if (!CHUNK.exceeds(size) || next == splits.size() - 1) {
                tasks.add(new Slice(List.of(new Portion.Splits(splits.subList(first, next + 1)))));
                first = next + 1;
                size = DataSize.ZERO;
            }
        }
        return tasks;
    }
}
