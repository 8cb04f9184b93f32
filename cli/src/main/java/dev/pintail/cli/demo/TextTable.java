package dev.pintail.cli.demo;

import dev.pintail.protocol.type.DataSize;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A TPC-H table as delimited text, generated in chunks so that a large scale needs little spare disk. */
final class TextTable {
    private static final DataSize LARGEST_CHUNK = DataSize.ofMebibytes(1024);
    /** The text of the tables that can outgrow a chunk, roughly, at scale 1. */
    private static final Map<String, DataSize> SIZES = Map.of(
            "lineitem", DataSize.ofMebibytes(750),
            "orders", DataSize.ofMebibytes(170),
            "partsupp", DataSize.ofMebibytes(120),
            "customer", DataSize.ofMebibytes(25),
            "part", DataSize.ofMebibytes(25));

    private static final DataSize LEAST_PER_CORE = DataSize.ofMebibytes(4);

    private final TpchTable<?> table;
    private final double scale;
    private final int chunks;
    private final int filesPerChunk;

    TextTable(TpchTable<?> table, double scale) {
        this.table = table;
        this.scale = scale;
        long bytes = SIZES.getOrDefault(name(), DataSize.ZERO).times(scale).bytes();
        chunks = (int) Math.max(1, Math.ceilDiv(bytes, LARGEST_CHUNK.bytes()));
        filesPerChunk = Math.clamp(
                bytes / LEAST_PER_CORE.bytes(), 1, Runtime.getRuntime().availableProcessors());
    }

    String name() {
        return table.getTableName();
    }

    int chunks() {
        return chunks;
    }

    /** The columns with their types, as a view declares them. */
    String columns() {
        return table.getColumns().stream()
                .map(column -> column.getColumnName() + " " + type(column))
                .collect(Collectors.joining(", "));
    }

    /** Writes a chunk, counted from 0, into the folder, on every core. Fields are separated by {@code |}. */
    void write(int chunk, Path folder) {
        IntStream.rangeClosed(1, filesPerChunk).parallel().forEach(file -> {
            int part = chunk * filesPerChunk + file;
            try (Writer text = Files.newBufferedWriter(folder.resolve("part-" + part + ".csv"))) {
                for (TpchEntity row : table.createGenerator(scale, part, chunks * filesPerChunk)) {
                    String line = row.toLine();
                    text.write(line, 0, line.length() - 1); // The generator ends each line with a separator too.
                    text.write('\n');
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static String type(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> "BIGINT";
            case INTEGER -> "INT";
            case DOUBLE -> "DECIMAL(15,2)";
            case DATE -> "DATE";
            case VARCHAR -> "STRING";
        };
    }
}
