package dev.pintail.connectors;

import dev.pintail.connectors.format.RowSinkFormat;
import dev.pintail.connectors.format.RowWriter;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.partition.PartitionedCopy;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.storage.IoFailures;
import dev.pintail.storage.Location;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Does for a format that Java writes what the kernel's COPY does for others, and leaves the same tree of files. The
 * kernel sorts the rows by partition, so only one file is ever open.
 */
public final class RowCopy implements RowWriter {
    private final RowSinkFormat sink;
    private final PartitionedCopy partitions;
    private final List<Field> columns;
    private final List<String> levels;
    private final Path root;
    private @Nullable RowWriter file;
    private @Nullable Object[] firstOfFile = {};

    RowCopy(RowSinkFormat sink, PartitionedCopy partitions, Path root) {
        this.sink = sink;
        this.partitions = partitions;
        this.columns = partitions.dataColumns();
        this.levels = partitions.levels();
        this.root = root;
    }

    /** The query whose rows this takes, given the fragment's. */
    public String select(String query) {
        String rows = partitions.select(query, sink);
        return levels.isEmpty()
                ? rows
                : "SELECT * REPLACE ("
                        + Selects.list(
                                levels.size(),
                                level -> "coalesce(CAST(%1$s AS VARCHAR), '') AS %1$s".formatted(levels.get(level)))
                        + ") FROM (" + rows + ") ORDER BY " + Selects.list(levels.size(), levels::get)
                        + ", row_number() OVER ()";
    }

    /** The types of that query's columns. */
    public List<DataType> types() {
        return Stream.concat(columns.stream().map(Field::type), levels.stream().map(_ -> Primitive.STRING))
                .toList();
    }

    @Override
    public void write(@Nullable Object[] row) {
        if (file == null || !inSameFolder(row, firstOfFile)) {
            if (file != null) {
                file.finish();
                close();
            }
            file = sink.open(columns, place(row));
            firstOfFile = row;
        }
        file.write(levels.isEmpty() ? row : Arrays.copyOf(row, columns.size()));
    }

    @Override
    public void finish() {
        if (file == null && levels.isEmpty()) {
            file = sink.open(columns, root);
        }
        if (file != null) {
            file.finish();
        } else {
            create(root);
        }
    }

    @Override
    public void close() {
        try (RowWriter _ = file) {
            file = null;
        }
    }

    private boolean inSameFolder(@Nullable Object[] row, @Nullable Object[] other) {
        for (int level = columns.size(); level < row.length; level++) {
            if (!Objects.deepEquals(row[level], other[level])) {
                return false;
            }
        }
        return true;
    }

    private Path place(@Nullable Object[] row) {
        if (levels.isEmpty()) {
            return root;
        }
        Path folder = root;
        for (int level = 0; level < levels.size(); level++) {
            byte[] value = (byte[]) Objects.requireNonNull(row[columns.size() + level]);
            folder = folder.resolve(levels.get(level) + "=" + new String(value, StandardCharsets.US_ASCII));
        }
        return create(folder).resolve("data");
    }

    private static Path create(Path folder) {
        try {
            return Files.createDirectories(folder);
        } catch (IOException e) {
            throw IoFailures.of(new Location.Local(folder), e);
        }
    }
}
