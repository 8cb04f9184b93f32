package dev.pintail.storage.dataset;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.IoFailures;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides where a job may write, and what an overwrite may replace. */
final class Destinations {

    static final String SUCCESS = "_SUCCESS";

    /** What a file's name may say of its compression. */
    static final String CODECS = "snappy|gz|zstd|zst|zstandard|lz4|lz4raw|lzo|bz2|bzip2|xz|zlib|deflate";

    /** Part files, summary files, and the checksum files that Hadoop puts beside them. */
    private static final Pattern OUTPUT = Pattern.compile(
            "\\.?(part-([mr]-)?\\d{5,}([-_][\\w-]*)?(\\.c\\d{3})?(\\.(parquet|orc|avro|csv|json|txt|header|tab|semicolon|pipe|custom|"
                    + CODECS + "))*|_SUCCESS|_metadata|_common_metadata)(\\.crc)?");

    /** What neither stands in an overwrite's way nor is deleted by it. */
    private static final Pattern BYSTANDER = Pattern.compile("[_.]pintail-.*|\\.DS_Store");

    private Destinations() {}

    /** Refuses a place that is never a job's output, whatever it holds. */
    static void checkPlace(Storage storage, Location destination) {
        if (destination.parent().isEmpty()) {
            throw refuse(
                    destination,
                    destination instanceof Location.S3 ? "it is the root of a bucket" : "it is the root folder");
        }
        if (destination instanceof Location.Local(Path path) && isHome(path)) {
            throw refuse(destination, "it is a home folder");
        }
        if (storage.find(destination).isPresent()) {
            throw refuse(destination, "it is a file, and output is a folder of files");
        }
        // Asking about a file in the folder covers a table whose root is the folder itself.
        LoggedTables.around(storage, destination.child("data")).ifPresent(finding -> {
            throw refuse(destination, finding + ", whose files may change only along with its log");
        });
    }

    private static boolean isHome(Path path) {
        try {
            Path real = Files.exists(path) ? path.toRealPath() : path;
            return Stream.of(System.getProperty("user.home"), System.getenv("HOME"))
                            .filter(Objects::nonNull)
                            .anyMatch(home ->
                                    Path.of(home).equals(real) || Path.of(home).equals(path))
                    || Path.of("/home").equals(real.getParent())
                    || Path.of("/Users").equals(real.getParent());
        } catch (IOException e) {
            throw IoFailures.of(new Location.Local(path), e);
        }
    }

    /** Whether an overwrite may delete this file. */
    static boolean isOutput(StoredFile file) {
        return OUTPUT.matcher(file.name()).matches();
    }

    /** Refuses a folder that holds anything but what jobs write. */
    static void checkOnlyOutput(Tree folder) {
        Stream.concat(
                        folder.files().stream().filter(file -> !isOutput(file)).map(StoredFile::location),
                        folder.others().stream())
                .filter(other -> !BYSTANDER.matcher(other.name()).matches())
                .findFirst()
                .ifPresent(other -> {
                    throw refuse(
                            folder.root(),
                            "it holds '" + folder.nameOf(other)
                                    + "', which is not a job's output file. Choose a new or empty folder");
                });
    }

    /** Refuses a folder through whose partitions a commit would reach outside it. */
    static void checkNoLinks(Tree folder) {
        for (Location partition : folder.partitions()) {
            if (partition instanceof Location.Local(Path path) && Files.isSymbolicLink(path)) {
                throw refuse(folder.root(), "its partition '" + folder.nameOf(partition) + "' is a link");
            }
        }
    }

    /** Refuses local folders that could not be changed, while the job can still fail. */
    static void checkWritable(List<Location> folders) {
        for (Location folder : folders) {
            if (folder instanceof Location.Local(Path path) && Files.exists(path) && !Files.isWritable(path)) {
                throw IoFailures.of(folder, new AccessDeniedException(path.toString()));
            }
        }
    }

    static PintailException refuse(Location destination, String reason) {
        return new PintailException(ErrorCode.OVERWRITE_REFUSED, "Refusing to write to " + destination + ": " + reason);
    }
}
