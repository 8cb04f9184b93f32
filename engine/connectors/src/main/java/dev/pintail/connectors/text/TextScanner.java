package dev.pintail.connectors.text;

import com.google.common.primitives.Bytes;
import dev.pintail.connectors.format.FileScan;
import dev.pintail.connectors.format.GeneratedScan;
import dev.pintail.connectors.format.LocalFile;
import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Runs;
import dev.pintail.connectors.format.Scratch;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.format.Splits;
import dev.pintail.connectors.text.TextReading.Passage;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.IoFailures;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.Excerpt;
import dev.pintail.storage.cache.Lease;
import dev.pintail.storage.cache.ReadCache;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Readies splits of text files for the kernel, which reads only whole files. A whole local file that is plain is read
 * in place. Anything else is copied, from the start of a record to the start of a record.
 */
public final class TextScanner {
    private static final DataSize LEAD = new DataSize(16 << 10);
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_8);

    private final Storage storage;
    private final Inspector inspector;

    public TextScanner(Storage storage) {
        this.storage = storage;
        this.inspector = new Inspector(storage);
    }

    public OpenScan open(Scan scan, List<Split> splits, ReadCache cache, TextReading reading) {
        return reading.directQuery()
                .flatMap(query -> direct(scan, splits, cache, reading, query))
                .orElseGet(() -> Scratch.of(storage, cache, splits, (split, folder) -> copy(split, folder, reading))
                        .scan(
                                scan,
                                copies -> reading.queryOfCopies(new Batch(
                                        copies, false, Set.of(Hazard.QUOTED_LINE_BREAK), Compression.UNCOMPRESSED))));
    }

    /** How many lines come before a place in a file. This reads them all. */
    public long linesBefore(StoredFile file, long offset) {
        long lines = 0;
        for (ByteRange range : new ByteRange(0, offset).pieces(DataSize.ofMebibytes(4))) {
            lines += Bytes.asList(storage.read(file, range)).stream()
                    .filter(each -> each == '\n')
                    .count();
        }
        return lines;
    }

    /** The length of the UTF-8 byte order mark that these bytes start with, or zero. */
    static int byteOrderMark(byte[] start) {
        int length = BYTE_ORDER_MARK.length;
        return Arrays.equals(start, 0, Math.min(length, start.length), BYTE_ORDER_MARK, 0, length) ? length : 0;
    }

    private Optional<OpenScan> direct(
            Scan scan, List<Split> splits, ReadCache cache, TextReading reading, Function<Batch, String> query) {
        List<Optional<Piece>> plain = Parallel.map(Splits.merge(splits), split -> forKernel(piece(split, reading)));
        if (plain.contains(Optional.<Piece>empty())) {
            return Optional.empty();
        }
        List<Piece> pieces = plain.stream()
                .flatMap(Optional::stream)
                .filter(piece -> piece.records().length() > 0)
                .toList();
        if (pieces.isEmpty()) {
            return Optional.of(GeneratedScan.empty(scan));
        }
        Lease lease = cache.lease(pieces.stream()
                .filter(piece -> !piece.isInPlace())
                .map(piece -> Excerpt.of(piece.file(), piece.records()))
                .toList());
        try {
            Iterator<Path> copies = lease.files().iterator();
            List<Ready> ready =
                    pieces.stream().map(piece -> ready(piece, copies, reading)).toList();
            if (ready.stream().anyMatch(each -> each.hazards().contains(Hazard.LONE_ESCAPE))) {
                lease.close();
                return Optional.empty();
            }
            List<Batch> batches =
                    Runs.of(ready, Ready::isReadLike).stream().map(Ready::batch).toList();
            List<LocalFile> files = ready.stream().map(Ready::file).toList();
            Map<LocalFile, Optional<String>> faults = new ConcurrentHashMap<>();
            return Optional.of(new FileScan(
                    storage,
                    Selects.union(batches.stream().map(query).toList()),
                    files,
                    lease,
                    (file, message) -> faults.computeIfAbsent(
                            file, _ -> diagnose(pieces.get(files.indexOf(file)), file.path(), reading, message))));
        } catch (RuntimeException e) {
            lease.close();
            throw e;
        }
    }

    private Piece piece(Split split, TextReading reading) {
        StoredFile file = Splits.file(split);
        if (Splits.isWholeFile(split)) {
            return new Piece(file, file.extent(), true);
        }
        RecordStarts starts = new RecordStarts(
                storage, file, reading.quoting().inBytes(reading.layout().charset()));
        long start = split.from() == 0 ? 0 : starts.from(split.from());
        return new Piece(file, new ByteRange(start, Math.max(start, starts.from(split.to()))), split.from() == 0);
    }

    /**
     * The piece less a byte order mark and blank lines, which the kernel would take for a record. It also takes the
     * first line break, even one in quotes, for the only kind, so there is nothing for it if others follow.
     * Nor can anything be left out of a compressed file.
     */
    private Optional<Piece> forKernel(Piece piece) {
        ByteRange records = piece.records();
        boolean compressed = Compression.isUsedBy(piece.file());
        byte[] lead = compressed
                ? TextHead.bytes(storage, piece.file(), LEAD)
                : storage.read(
                        piece.file(),
                        new ByteRange(records.start(), Math.min(records.end(), records.start() + LEAD.bytes())));
        int skipped = piece.startsFile() ? byteOrderMark(lead) : 0;
        while (skipped < lead.length && Quoting.isLineEnd(lead[skipped])) {
            skipped++;
        }
        return (compressed && skipped > 0) || TextHead.hasOddLineEndings(new String(lead, StandardCharsets.ISO_8859_1))
                ? Optional.empty()
                : Optional.of(new Piece(
                        piece.file(), new ByteRange(records.start() + skipped, records.end()), piece.startsFile()));
    }

    private Ready ready(Piece piece, Iterator<Path> copies, TextReading reading) {
        LocalFile file = piece.isInPlace()
                ? LocalFile.inPlace(piece.file())
                : new LocalFile(piece.file(), copies.next(), piece.records().start());
        return new Ready(file, piece.startsFile(), inspector.hazards(file, piece.records(), reading));
    }

    private List<LocalFile> copy(Split split, Path folder, TextReading reading) {
        Piece piece = piece(split, reading);
        Path path = folder.resolve("records");
        try {
            storage.stream(piece.file(), piece.records(), bytes -> {
                try (Writer copy =
                        Files.newBufferedWriter(Files.createDirectories(folder).resolve(path))) {
                    rewrite(piece, bytes, reading, copy);
                } catch (CharacterCodingException e) {
                    throw new PintailException(
                            ErrorCode.BAD_FILE, reading.layout().notText(piece.file()), e);
                } catch (IOException e) {
                    throw Compression.copyFailure(piece.file(), path, e);
                }
            });
        } catch (BadRecord bad) {
            throw bad.failure(
                    piece.file(), linesBefore(piece.file(), piece.records().start()));
        }
        return Files.exists(path)
                ? List.of(new LocalFile(piece.file(), path, piece.records().start()))
                : List.of();
    }

    /** The kernel counts records and not lines, and does not say where a value was that does not fit. */
    private Optional<String> diagnose(Piece piece, Path local, TextReading reading, String kernelMessage) {
        try (InputStream bytes = Files.newInputStream(local)) {
            rewrite(piece, bytes, reading, Writer.nullWriter());
        } catch (BadRecord bad) {
            return Optional.of(bad.in(
                    piece.file(), linesBefore(piece.file(), piece.records().start())));
        } catch (CharacterCodingException e) {
            return Optional.of(reading.layout().notText(piece.file()));
        } catch (IOException e) {
            throw IoFailures.of(piece.file().location(), e);
        }
        return Optional.of(piece.file().location() + ": it mixes kinds of line ending. Set the option lineSep to \\n")
                .filter(_ -> kernelMessage.matches("(?s).*(reached an invalid state|unterminated quote).*"));
    }

    private static void rewrite(Piece piece, InputStream bytes, TextReading reading, Writer copy) throws IOException {

        try (Reader text = new BufferedReader(new InputStreamReader(
                Compression.decode(piece.file(), bytes), reading.layout().decoder()))) {
            text.mark(1);
            if (text.read() != '\uFEFF' || !piece.startsFile()) {
                text.reset();
            }
            reading.rewrite(new Passage(piece.file(), piece.records().start(), piece.startsFile(), text), copy);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /**
     * Files that one call of a kernel reader can take.
     *
     * @param startFiles whether each is the start of a user's file, where a header would be
     * @param hazards those that any of them may hold
     */
    public record Batch(List<LocalFile> files, boolean startFiles, Set<Hazard> hazards, Compression compression) {
        /** The column that holds each row's local path. */
        private static final String PATH = "_pintail_path";

        /** An expression that fails the task as the kernel's readers do, naming the row's file and the problem. */
        public static String reject(String problemSql) {
            return "error(concat(" + PATH + ", ': ', " + problemSql + "))";
        }

        /** The arguments that every reader takes. */
        public String arguments() {
            return LocalFile.list(files) + ", hive_partitioning = false, filename = '" + PATH + "', compression = "
                    + compression.kernelName();
        }
    }

    private record Piece(StoredFile file, ByteRange records, boolean startsFile) {
        boolean isInPlace() {
            return file.location() instanceof Location.Local && records.equals(file.extent());
        }
    }

    /** A piece on this machine. */
    private record Ready(LocalFile file, boolean startsFile, Set<Hazard> hazards) {
        static Batch batch(List<Ready> alike) {
            Ready first = alike.getFirst();
            return new Batch(
                    alike.stream().map(Ready::file).toList(),
                    first.startsFile,
                    alike.stream().flatMap(each -> each.hazards.stream()).collect(Collectors.toSet()),
                    Compression.of(first.file.source()));
        }

        boolean isReadLike(Ready other) {
            return startsFile == other.startsFile
                    && Compression.of(file.source()) == Compression.of(other.file.source());
        }
    }
}
