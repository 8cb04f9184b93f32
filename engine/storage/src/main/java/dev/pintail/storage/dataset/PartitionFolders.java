package dev.pintail.storage.dataset;

import com.google.common.base.Splitter;
import dev.pintail.protocol.table.FolderNames;
import dev.pintail.storage.Location;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the names of Hive-style folders, which {@link FolderNames} spells. */
public final class PartitionFolders {
    private static final Pattern ESCAPED = Pattern.compile("%(\\p{XDigit}{2})");

    private PartitionFolders() {}

    /** The value that a partition's folder names; empty for null. */
    public static Optional<String> value(String folderName) {
        String text = folderName.substring(folderName.indexOf('=') + 1);
        return text.isEmpty() || text.equals(FolderNames.NULL) ? Optional.empty() : Optional.of(unescape(text));
    }

    static boolean isPartition(Location folder) {
        return isPartition(folder.name());
    }

    /** Whether a relative name is that of a file in a table or in one of its partitions. */
    static boolean isFileName(String relativeName) {
        List<String> segments = Splitter.on('/').splitToList(relativeName);
        return segments.subList(0, segments.size() - 1).stream().allMatch(PartitionFolders::isPartition)
                && !Set.of("", ".", "..").contains(segments.getLast());
    }

    private static boolean isPartition(String name) {
        return name.indexOf('=') > 0 && !name.startsWith(".");
    }

    /** The columns that a file's folders name, given its name relative to the table. */
    static List<String> columns(String relativeName) {
        List<String> segments = Splitter.on('/').splitToList(relativeName);
        return segments.subList(0, segments.size() - 1).stream()
                .map(folder -> unescape(folder.substring(0, folder.indexOf('='))))
                .toList();
    }

    static String describe(List<String> columns) {
        return columns.isEmpty() ? "not partitioned" : "partitioned by " + String.join(", ", columns);
    }

    private static String unescape(String text) {
        return ESCAPED.matcher(text)
                .replaceAll(
                        code -> Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(code.group(1)))));
    }
}
