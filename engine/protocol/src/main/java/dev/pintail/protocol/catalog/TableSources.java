package dev.pintail.protocol.catalog;

import dev.pintail.protocol.table.Source;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How a {@link Source} names a table of the catalogue, and the options that it may have. */
public final class TableSources {
    /** A snapshot's id, or the name of a branch or tag. */
    public static final String VERSION = "versionasof";

    /** Microseconds since 1970. */
    public static final String TIME = "timestampasof";

    /** The name of one of the table's metadata tables, to read in its place. */
    public static final String METADATA = "metadata";

    /** The only data files to read, one to a line. */
    public static final String FILES = "files";

    /** Reads only the data files that compaction would rewrite. */
    public static final String COMPACTABLE = "compactable";

    /** Adds the columns {@link #FILE} and {@link #POSITION}. */
    public static final String ROW_IDS = "rowids";

    /** The column that holds a row's data file. */
    public static final String FILE = TableColumn.RESERVED + "file";

    /** The column that holds a row's position in its file. */
    public static final String POSITION = TableColumn.RESERVED + "position";

    private static final String FORMAT = "table";

    private TableSources() {}

    public static Source source(QualifiedName table, Map<String, String> options) {
        return new Source(table.toString(), FORMAT, List.of(), options);
    }

    /** The table that a source reads, unless it reads files. */
    public static Optional<QualifiedName> table(Source source) {
        int dot = source.path().lastIndexOf('.');
        return FORMAT.equals(source.format()) && dot > 0
                ? Optional.of(new QualifiedName(
                        source.path().substring(0, dot), source.path().substring(dot + 1)))
                : Optional.empty();
    }
}
