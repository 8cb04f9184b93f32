package dev.pintail.benchmarks;

import dev.pintail.benchmarks.programs.Input;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.IntStream;

/**
 * Writes the inputs of the SDK's benchmark, which are the same every time.
 *
 * @param fraction of the full size
 */
record Generator(double fraction) {
    private static final int FILES = 8;
    private static final long PRODUCTS = 100_000;

    private static final String CUSTOMER = "i AS id, 'customer-' || i AS name, 'country-' || hash(i) % 200 AS country";

    /** The bytes of the text, or the rows of a table. */
    long size(Input input) {
        long full = switch (input) {
            case TEXT -> 1_000_000_000;
            case SALES -> 20_000_000;
            case RECENT_SALES -> 5_000_000;
            case CUSTOMERS -> 1_000_000;
        };
        return Math.max(1, Math.round(full * fraction / FILES)) * FILES;
    }

    void write(Input input, Path data) throws IOException {
        Path folder = Files.createDirectories(Path.of(input.in(data)));

        switch (input) {
            case TEXT -> writeText(folder, new DataSize(size(input) / FILES));
            case SALES, RECENT_SALES -> write(folder, FILES, "parquet", size(input), sale());
            case CUSTOMERS -> write(folder, FILES, "parquet", size(input), CUSTOMER);
        }
    }

    /** The ids are distinct and out of order, since an odd multiplier permutes the numbers below a power of two. */
    private String sale() {
        return """
            i * 2654435761 %% 4294967296 AS id, (hash(i, 'customer') %% %d)::BIGINT AS customer,
            'product-' || hash(i * 3 + 1) %% %d AS product, (1 + hash(i * 5 + 2) %% 10)::INTEGER AS quantity,
            (100 + hash(i * 7 + 3) %% 10000)::BIGINT AS cents""".formatted(size(Input.CUSTOMERS), PRODUCTS);
    }

    private static void writeText(Path folder, DataSize eachFile) {
        ZipfText text = new ZipfText();
        IntStream.range(0, FILES).parallel().forEach(file -> text.write(folder.resolve(file + ".txt"), eachFile, file));
    }

    /** Has DuckDB write files of one size, whose columns are expressions of the row's number {@code i}. */
    static void write(Path folder, int files, String extension, long rows, String columns) throws IOException {
        Files.createDirectories(folder);
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            for (int file = 0; file < files; file++) {
                statement.execute("COPY (SELECT %s FROM range(%d, %d) t(i)) TO %s"
                        .formatted(
                                columns,
                                rows * file / files,
                                rows * (file + 1) / files,
                                KernelSql.string(
                                        folder.resolve(file + "." + extension).toString())));
            }
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }
}
