package dev.pintail.connectors;

import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.RowSinkFormat;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.format.SinkFormat;
import dev.pintail.connectors.iceberg.TableLayout;
import dev.pintail.connectors.iceberg.TableSink;
import dev.pintail.connectors.partition.PartitionedCopy;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.IoFailures;
import dev.pintail.storage.Location;
import dev.pintail.storage.dataset.SaveRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Writes data files as Spark would. The control plane calls {@link #check} and gives its rules to the commit. A task
 * runs {@link #copy} into a local folder, and uploads each of its {@link #parts} to the output's folder with {@code
 * Storage.upload(part.file(), folder, part.name())}.
 */
public final class Sinks {
    /** Within a task's local folder: the kernel's one file, or its tree of partitions. */
    private static final String COPY = "copy";

    /** Beside it, where the other may be a tree with no file: one that has the columns and no rows. */
    private static final String NO_ROWS = "no-rows";

    private Sinks() {}

    /**
     * Refuses an unknown format or option, duplicate column names, types that the format cannot hold, and columns that
     * cannot name partitions.
     *
     * @return the rules for the write's commit
     */
    public static SaveRules check(Sink.Write write, List<Field> schema) {
        SinkFormat sink = Formats.sink(write.format(), write.options());
        Schemas.badName(schema).ifPresent(problem -> {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY,
                    "Cannot write " + problem + ". Give each column a name of its own with AS");
        });
        PartitionedCopy partitions = PartitionedCopy.of(schema, write.partitionBy(), write.options());
        for (Field column : partitions.dataColumns()) {
            if (!sink.holds(column.type())) {
                throw new PintailException(
                        ErrorCode.UNSUPPORTED,
                        "The column '%s' is of type %s, which cannot be written as %s. Cast it to another type"
                                .formatted(column.name(), column.type().typeName(), write.format()));
            }
        }
        sink.checkWidth(partitions.dataColumns().size());
        return new SaveRules(
                write.mode(), Options.overwriteScope(write.options()), sink.extension(), partitions.names());
    }

    /**
     * The kernel statement that writes a fragment's query to local files. Its update count is the number of rows.
     *
     * @param folder an empty folder that exists, that the kernel may write in, and that the caller deletes
     */
    public static String copy(String query, List<Field> schema, Output.DataFiles output, Path folder) {
        SinkFormat sink = format(output);
        PartitionedCopy partitions = PartitionedCopy.of(schema, output.partitionBy(), output.options());
        String copy = copy(query, schema, sink, partitions, folder.resolve(COPY));
        if (!partitions.onlyLimitsRows()) {
            return copy;
        }
        String noRows = "SELECT "
                + Selects.list(
                        schema.size(),
                        column -> KernelSql.cast("NULL", schema.get(column).type()) + " AS " + KernelSql.column(column))
                + " WHERE false";
        return copy(noRows, schema, sink, PartitionedCopy.of(schema, List.of(), Map.of()), folder.resolve(NO_ROWS))
                + "; " + copy;
    }

    private static String copy(
            String query, List<Field> schema, SinkFormat sink, PartitionedCopy partitions, Path target) {
        return "COPY (%s) TO %s (%s, %s)"
                .formatted(
                        partitions.select(query, sink),
                        KernelSql.string(target.toString()),
                        sink.copyOptions(schema),
                        partitions.copyOption());
    }

    /** What takes the place of {@link #copy}, if the format is one that Java writes. */
    public static Optional<RowCopy> rowCopy(List<Field> schema, Output.DataFiles output, Path folder) {
        return format(output) instanceof RowSinkFormat sink
                ? Optional.of(new RowCopy(
                        sink, PartitionedCopy.of(schema, output.partitionBy(), output.options()), folder.resolve(COPY)))
                : Optional.empty();
    }

    /**
     * The files that {@link #copy} left in the folder and that are part of the output, which this completes and so is
     * called once. With no rows there is none, except that the first task of a write with no partitions keeps its file,
     * which carries the schema.
     */
    public static List<Part> parts(
            AttemptId attempt, List<Field> schema, Output.DataFiles output, Path folder, long rows) {
        if (rows == 0 && (attempt.task() > 0 || !output.partitionBy().isEmpty())) {
            return List.of();
        }
        SinkFormat sink = format(output);
        PartitionedCopy partitions = PartitionedCopy.of(schema, output.partitionBy(), output.options());
        Path root = folder.resolve(rows == 0 && partitions.onlyLimitsRows() ? NO_ROWS : COPY);
        if (rows == 0 && !Files.exists(root)) {
            return List.of();
        }
        Map<String, Integer> counts = new HashMap<>();
        List<Part> parts = new ArrayList<>();
        for (Path file : filesInOrder(root)) {
            sink.finish(file, partitions.dataColumns());
            String partition = partitions.folders(root.relativize(file));
            parts.add(new Part(
                    file, partition + name(attempt, counts.merge(partition, 1, Integer::sum)) + sink.extension()));
        }
        return parts;
    }

    /** The kernel numbers a partition's files without padding. */
    private static List<Path> filesInOrder(Path root) {
        try (Stream<Path> tree = Files.walk(root)) {
            return tree.filter(Files::isRegularFile)
                    .sorted(Comparator.<Path>comparingInt(
                                    file -> file.toString().length())
                            .thenComparing(Path::toString))
                    .toList();
        } catch (IOException e) {
            throw IoFailures.of(new Location.Local(root), e);
        }
    }

    /** Names sort in task order, and then in the order of a task's files in one partition. */
    private static String name(AttemptId attempt, int number) {
        String further = number == 1 ? "" : String.format(Locale.ROOT, "-f%05d", number);
        return String.format(
                Locale.ROOT, "part-%05d-%s%s-a%d", attempt.task(), attempt.job(), further, attempt.attempt());
    }

    /**
     * A local file to stage.
     *
     * @param name relative to the output's folder, with a slash after each partition folder
     */
    public record Part(Path file, String name) {}

    private static SinkFormat format(Output.DataFiles output) {
        return output.format().equals(TableLayout.FORMAT)
                ? new TableSink(output.options())
                : Formats.sink(output.format(), output.options());
    }
}
