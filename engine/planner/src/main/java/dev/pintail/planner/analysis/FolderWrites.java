package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Relations;
import dev.pintail.protocol.catalog.FolderDefinition;
import dev.pintail.protocol.catalog.Metastore;
import dev.pintail.protocol.catalog.PartitionField;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.dag.TableWrite;
import dev.pintail.protocol.dag.TableWrite.Replaced;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.FolderNames;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Primitive;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns an insert into a registered folder into a write of files. */
public final class FolderWrites {
    private final FolderDefinition folder;
    private final Sink.ToTable sink;
    private final Replaced replaced;

    /** The values of the first partition columns, if the statement gives them and overwrites: it then writes to their folder alone. */
    private final Map<String, String> fixed = new LinkedHashMap<>();

    private FolderWrites(Sink.ToTable sink, TableWrite.Insert insert, FolderDefinition folder) {
        this.folder = folder;
        this.sink = sink;
        this.replaced = insert.replaced();
        Map<String, @Nullable String> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        given.putAll(replaced == Replaced.NOTHING ? Map.of() : insert.partition());
        levels().takeWhile(given::containsKey).forEach(column -> fixed.put(column, spelled(column, given.get(column))));
        if (fixed.size() < given.size() && replaced != Replaced.WRITTEN_PARTITIONS) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "To overwrite part of the folder " + sink.table()
                            + ", give values for its first partition columns, or set partitionOverwriteMode to dynamic");
        }
    }

    /** Nothing, unless the sink is for a registered folder. */
    public static Optional<FolderWrites> of(Sink.ToTable sink, Metastore metastore) {
        return sink.write() instanceof TableWrite.Insert insert
                        && metastore.relation(sink.table()) instanceof FolderDefinition folder
                ? Optional.of(new FolderWrites(sink, insert, folder))
                : Optional.empty();
    }

    /** Of rows that {@link TableRows} has shaped, the columns that go into the files and their folders' names. */
    Analyser.Resolved rows(Analyser.Resolved shaped) {
        List<Integer> kept = IntStream.range(0, folder.columns().size())
                .filter(i -> !fixed.containsKey(folder.columns().get(i).name()))
                .boxed()
                .toList();
        return new Analyser.Resolved(
                Relations.select(shaped.plan(), kept),
                kept.stream().map(shaped.columns()::get).toList());
    }

    public Sink.Write sink() {
        StringBuilder path = new StringBuilder(folder.path());
        fixed.forEach((column, value) -> path.append('/').append(FolderNames.of(column, value)));
        List<String> partitionBy = levels().skip(fixed.size()).toList();

        Map<String, String> options = new HashMap<>(folder.writeOptions());
        if (replaced == Replaced.EVERYTHING || (replaced == Replaced.WRITTEN_PARTITIONS && !partitionBy.isEmpty())) {
            options.put("partitionoverwritemode", replaced == Replaced.EVERYTHING ? "static" : "dynamic");
        }
        return new Sink.Write(
                sink.input(),
                path.toString(),
                folder.table().provider(),
                options,
                replaced == Replaced.NOTHING ? Sink.Mode.APPEND : Sink.Mode.OVERWRITE,
                partitionBy);
    }

    private Stream<String> levels() {
        return folder.table().partitioning().stream().map(PartitionField::column);
    }

    /** As a write spells the value in a folder's name, so that {@code 01} and {@code 1} are one partition. */
    private String spelled(String column, @Nullable String text) {
        DataType type = folder.table().column(column).orElseThrow().type();
        try {
            return text == null
                    ? ""
                    : switch (type) {
                        case Primitive.STRING -> text;
                        case Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT, Primitive.BIGINT ->
                            Long.toString(Long.parseLong(text));
                        case Primitive.DATE -> java.time.LocalDate.parse(text).toString();
                        default ->
                            throw new PintailException(
                                    ErrorCode.UNSUPPORTED,
                                    "To overwrite a folder's partitions by " + type.typeName()
                                            + ", select the column, and set partitionOverwriteMode to dynamic");
                    };
        } catch (NumberFormatException | java.time.format.DateTimeParseException e) {
            throw new PintailException(
                    ErrorCode.INVALID_CAST,
                    "'" + text + "' is not a value of " + column + ", which is " + type.typeName(),
                    e);
        }
    }
}
