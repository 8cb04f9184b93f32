package dev.pintail.connectors.text;

import com.google.common.primitives.Bytes;
import dev.pintail.connectors.format.FileScan;
import dev.pintail.connectors.format.GeneratedScan;
import dev.pintail.connectors.format.LocalFile;
import dev.pintail.connectors.format.Memo;
import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Runs;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.format.Splits;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.Excerpt;
import dev.pintail.storage.cache.Lease;
import dev.pintail.storage.cache.ReadCache;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Readies splits of text files for the kernel, which reads only whole files. A whole local file is read in place;
 * anything else is copied to the cache, from the start of a line to the start of a line.
 */
public final class TextScanner {
    private static final DataSize SEARCH_STEP = new DataSize(64 << 10);
    private static final int LONGEST_LEAD = 1 << 10;

    /** A UTF-8 byte order mark, read as Latin-1, and blank lines. The kernel would take either for a record. */
    private static final Pattern LEAD = Pattern.compile("(\u00EF\u00BB\u00BF)?[\r\n]*");

    private final Storage storage;
    private final Memo<StoredFile, Long> verified = new Memo<>((_, _) -> 512);

    public TextScanner(Storage storage) {
        this.storage = storage;
    }

    /** Takes the format's query for each batch of files. */
    public OpenScan open(
            Scan scan,
            List<Split> splits,
            ReadCache cache,
            Function<Batch, String> query,
            FileScan.Diagnosis diagnosis) {
        List<Piece> pieces = Parallel.map(Splits.merge(splits), this::piece).stream()
                .filter(piece -> piece.lines().length() > 0)
                .toList();
        if (pieces.isEmpty()) {
            return GeneratedScan.empty(scan);
        }
        Lease lease = cache.lease(pieces.stream()
                .filter(piece -> !piece.isInPlace())
                .map(piece -> Excerpt.of(piece.file(), piece.lines()))
                .toList());
        try {
            Iterator<Path> copies = lease.files().iterator();
            List<Batch> batches = Runs.of(pieces, Piece::isReadLike).stream()
                    .map(run -> new Batch(
                            run.stream().map(piece -> local(piece, copies)).toList(),
                            run.getFirst().startsFile()))
                    .toList();
            List<LocalFile> files =
                    batches.stream().flatMap(batch -> batch.files().stream()).toList();
            return new FileScan(
                    storage, Selects.union(batches.stream().map(query).toList()), files, lease, diagnosis);
        } catch (RuntimeException e) {
            lease.close();
            throw e;
        }
    }

    /** Names a line of the user's file, given its number in the local one. This reads all that comes before it. */
    public String place(LocalFile file, long line) {
        long before = 0;
        for (ByteRange range : new ByteRange(0, file.offset()).pieces(DataSize.ofMebibytes(4))) {
            before += Bytes.asList(storage.read(file.source(), range)).stream()
                    .filter(each -> each == '\n')
                    .count();
        }
        return file.source().location() + ", line " + (before + line);
    }

    private LocalFile local(Piece piece, Iterator<Path> copies) {
        LocalFile file = piece.isInPlace()
                ? LocalFile.inPlace(piece.file())
                : new LocalFile(piece.file(), copies.next(), piece.lines().start());
        if (Gzip.isUsedBy(piece.file())) {
            verified.of(piece.file(), () -> verify(file));
        }
        return file;
    }

    /** What is learned from a file that changes meanwhile is neither reported nor remembered. */
    private long verify(LocalFile file) {
        try {
            return Gzip.verify(file);
        } finally {
            if (file.source().location() instanceof Location.Local) {
                storage.checkUnchanged(file.source());
            }
        }
    }

    private Piece piece(Split split) {
        StoredFile file = Splits.file(split);
        return new Piece(
                file, new ByteRange(lineStart(file, split.from()), lineStart(file, split.to())), split.from() == 0);
    }

    /** The first place at or after this one where a line starts. */
    private long lineStart(StoredFile file, long position) {
        long size = file.size().bytes();
        if (position == 0) {
            byte[] start = storage.read(file, new ByteRange(0, Math.min(size, LONGEST_LEAD)));
            Matcher lead = LEAD.matcher(new String(start, StandardCharsets.ISO_8859_1));
            return lead.lookingAt() ? lead.end() : 0;
        }
        for (long from = position - 1; from < size - 1; from += SEARCH_STEP.bytes()) {
            byte[] bytes = storage.read(file, new ByteRange(from, Math.min(size, from + SEARCH_STEP.bytes())));
            int newline = Bytes.indexOf(bytes, (byte) '\n');
            if (newline >= 0) {
                return from + newline + 1;
            }
        }
        return size;
    }

    /**
     * Files that one call of a kernel reader can take.
     *
     * @param startFiles whether each is the start of a user's file, where a header would be
     */
    public record Batch(List<LocalFile> files, boolean startFiles) {
        /** The column that holds each row's local path. */
        private static final String PATH = "_pintail_path";

        /** An expression that fails the task as the kernel's readers do, naming the row's file and the problem. */
        public static String reject(String problemSql) {
            return "error(concat(" + PATH + ", ': ', " + problemSql + "))";
        }

        /** The arguments that every reader takes. */
        public String arguments() {
            return LocalFile.list(files) + ", hive_partitioning = false, filename = '" + PATH + "', compression = "
                    + (Gzip.isUsedBy(files.getFirst().source()) ? "'gzip'" : "'uncompressed'");
        }
    }

    private record Piece(StoredFile file, ByteRange lines, boolean startsFile) {
        boolean isInPlace() {
            return file.location() instanceof Location.Local && lines.equals(file.extent());
        }

        boolean isReadLike(Piece other) {
            return startsFile == other.startsFile && Gzip.isUsedBy(file) == Gzip.isUsedBy(other.file);
        }
    }
}
