package dev.pintail.cli.demo;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.pintail.cli.display.Progress;
import dev.pintail.cli.session.Connection;
import dev.pintail.cli.session.Session;
import dev.pintail.cli.terminal.Messages;
import dev.pintail.cli.terminal.Text;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Outcome;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * TPC-H at one scale, with a folder of Parquet files for each table. A table is built in a scratch folder and renamed
 * into place, so it is whole or absent, and nothing that was there before is ever deleted.
 */
public final class DataFolder implements AutoCloseable {
    private static final String SUCCESS = "_SUCCESS";
    private static final String SCALE = "scale.txt";

    private final Path folder;
    private final BigDecimal scale;
    private final Path scratch;
    private final Messages messages;

    public DataFolder(Path folder, BigDecimal scale, Messages messages) {
        this.folder = folder.toAbsolutePath().normalize();
        this.scale = scale;
        this.scratch = this.folder.resolve("generating-" + UUID.randomUUID());
        this.messages = messages;
    }

    /** The path of each table, by name. */
    public Map<String, String> tables() {
        return TpchTable.getTables().stream()
                .map(TpchTable::getTableName)
                .collect(Collectors.toMap(
                        name -> name, name -> folder.resolve(name).toString()));
    }

    /** Generates the tables that are missing, as text, and has the service convert them. */
    public void generate(Connection connection, JobSettings settings) {
        List<TextTable> missing = TpchTable.getTables().stream()
                .map(table -> new TextTable(table, scale.doubleValue()))
                .filter(table -> !isComplete(table))
                .toList();
        try {
            refuseOtherScale();
            if (missing.isEmpty()) {
                messages.println("Using the TPC-H tables in " + folder);
                return;
            }
            for (TextTable table : missing) {
                refuseOtherContents(folder.resolve(table.name()));
            }
            Files.createDirectories(folder);
            messages.println("Generating TPC-H at scale " + scale.toPlainString() + " in " + folder);
            Files.createDirectory(scratch);
            for (TextTable table : missing) {
                build(table, connection, settings);
            }
            delete(scratch);
        } catch (UncheckedIOException e) {
            throw unwritable(Objects.requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    /** Removes what an unfinished {@link #generate} left. */
    @Override
    public void close() throws IOException {
        if (Files.exists(scratch)) {
            delete(scratch);
        }
    }

    private void build(TextTable table, Connection connection, JobSettings settings) throws IOException {
        long started = System.nanoTime();
        Path whole = Files.createDirectory(scratch.resolve(table.name()));
        long rows = 0;
        int parts = 0;
        for (int chunk = 0; chunk < table.chunks(); chunk++) {
            Path text = Files.createDirectory(scratch.resolve("text"));
            Path parquet = scratch.resolve("parquet");
            try (Progress _ = Progress.start(
                    messages, "Generating %s, part %s of %s".formatted(table.name(), chunk + 1, table.chunks()))) {
                table.write(chunk, text);
            }
            Session session = new Session(connection, Map.of(), Map.of(), settings);
            session.run("CREATE TEMPORARY VIEW %s (%s) USING csv OPTIONS (path %s, sep '|')"
                    .formatted(table.name(), table.columns(), literal(text)));
            JobStatus job = session.run("INSERT OVERWRITE DIRECTORY %s USING parquet SELECT * FROM %s"
                    .formatted(literal(parquet), table.name()));
            rows += job.outcome() instanceof Outcome.Written written ? written.rows() : 0;
            for (Path file : MoreFiles.listFiles(parquet).stream().sorted().toList()) {
                if (file.toString().endsWith(".parquet")) {
                    Files.move(file, whole.resolve("part-%05d.parquet".formatted(parts++)));
                }
            }
            delete(text);
            delete(parquet);
        }
        publish(table, whole);
        messages.println("  %-9s %17s %10s"
                .formatted(
                        table.name(),
                        Text.count(rows, "row"),
                        Text.seconds(Duration.ofNanos(System.nanoTime() - started))));
    }

    private void publish(TextTable table, Path whole) throws IOException {
        Files.writeString(folder.resolve(SCALE), scale.toPlainString() + "\n");
        Files.createFile(whole.resolve(SUCCESS));
        try {
            Files.move(whole, folder.resolve(table.name()), StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException e) {
            // Another demo may have finished the same table first.
            if (!isComplete(table)) {
                throw e;
            }
        }
    }

    private boolean isComplete(TextTable table) {
        return Files.exists(folder.resolve(table.name()).resolve(SUCCESS));
    }

    private void refuseOtherScale() throws IOException {
        Path file = folder.resolve(SCALE);
        if (Files.exists(file) && !Files.readString(file).strip().equals(scale.toPlainString())) {
            throw new PintailException(
                    ErrorCode.OVERWRITE_REFUSED,
                    "%s holds TPC-H at scale %s. Ask for that scale, or choose another folder with --data"
                            .formatted(folder, Files.readString(file).strip()));
        }
    }

    private static void refuseOtherContents(Path table) throws IOException {
        if (Files.exists(table)
                && !(Files.isDirectory(table) && MoreFiles.listFiles(table).isEmpty())) {
            throw new PintailException(
                    ErrorCode.OVERWRITE_REFUSED,
                    table + " exists and is not a finished table. Remove it, or choose another folder with --data");
        }
    }

    private PintailException unwritable(IOException cause) {
        return switch (cause) {
            case AccessDeniedException _ ->
                new PintailException(ErrorCode.ACCESS_DENIED, "No permission to write in " + folder, cause);
            case FileAlreadyExistsException file ->
                new PintailException(ErrorCode.OVERWRITE_REFUSED, file.getFile() + " is not a folder", cause);
            default ->
                new PintailException(
                        ErrorCode.OUT_OF_DISK, "Cannot write in " + folder + ": " + cause.getMessage(), cause);
        };
    }

    private static String literal(Path path) {
        return "'" + path.toString().replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    private static void delete(Path tree) throws IOException {
        MoreFiles.deleteRecursively(tree, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
