package dev.pintail.connectors.csv;

import com.google.common.collect.ImmutableBiMap;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the name of a CSV file that Pintail wrote says about it, so that a reader need not guess.
 *
 * @param separator empty if the file's separator or quote is one that the name cannot tell
 */
record PartName(Optional<String> separator, boolean header) {
    private static final ImmutableBiMap<String, String> SEPARATOR_MARKS =
            ImmutableBiMap.of(",", "", "\t", ".tab", ";", ".semicolon", "|", ".pipe");
    private static final String CUSTOM = ".custom";
    private static final Pattern OWN =
            Pattern.compile("part-\\d+-.*-a\\d{1,3}(\\.(?!header)[a-z]+|)(\\.header)?\\.csv(\\.gz|\\.zst)?");

    /** Empty for a file that Pintail did not write. */
    static Optional<PartName> parse(String name) {
        Matcher own = OWN.matcher(name);
        return own.matches()
                ? Optional.of(new PartName(
                        Optional.ofNullable(SEPARATOR_MARKS.inverse().get(own.group(1))), own.group(2) != null))
                : Optional.empty();
    }

    static String extension(CsvDialect dialect) {
        String mark = dialect.quote().equals("\"") ? SEPARATOR_MARKS.get(dialect.separator()) : null;
        return Objects.requireNonNullElse(mark, CUSTOM) + (dialect.header() ? ".header.csv" : ".csv");
    }
}
