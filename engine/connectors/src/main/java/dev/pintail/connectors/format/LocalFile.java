package dev.pintail.connectors.format;

import com.google.common.collect.Streams;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.storage.Location;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.Excerpt;
import dev.pintail.storage.cache.Lease;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A file that the kernel reads: the source itself, or a copy of part of it.
 *
 * @param offset where in the source it starts
 */
public record LocalFile(StoredFile source, Path path, long offset) {
    private static final Pattern GLOB_CHARACTER = Pattern.compile("[*?\\[]");

    /** In a glob the kernel takes a backslash for a separator, so it is spelled as none of the other ASCII characters. */
    private static final String BACKSLASH = "[!]-\u007F\u0001-[]";

    /** The source itself, which must be local. */
    public static LocalFile inPlace(StoredFile source) {
        return new LocalFile(source, ((Location.Local) source.location()).path(), 0);
    }

    /** The copies that a lease holds of these excerpts. */
    public static List<LocalFile> leased(List<Excerpt> excerpts, Lease lease) {
        return Streams.zip(
                        excerpts.stream(),
                        lease.files().stream(),
                        (excerpt, path) -> new LocalFile(
                                excerpt.file(), path, excerpt.span().start()))
                .toList();
    }

    /** The kernel list that names exactly these files. */
    public static String list(List<LocalFile> files) {
        return files.stream().map(file -> KernelSql.string(file.pattern())).collect(Collectors.joining(", ", "[", "]"));
    }

    /** The kernel takes every path for a glob. This one matches only the file. */
    String pattern() {
        Matcher special = GLOB_CHARACTER.matcher(path.toString());
        return special.find() ? special.replaceAll("[$0]").replace("\\", BACKSLASH) : path.toString();
    }

    boolean isInPlace() {
        return source.location().equals(new Location.Local(path));
    }
}
