package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.TableRead;
import dev.pintail.protocol.catalog.TableColumn;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Resolves what a job reads. Each source is opened once, so that all of its readers see the same files. */
final class Sources {
    private final Map<String, String> paths = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Function<Source, Table> opener;
    private final Map<Source, Table> opened = new HashMap<>();

    /** The paths are those of the tables that came with the job, by name. */
    Sources(Map<String, String> paths, Function<Source, Table> opener) {
        this.paths.putAll(paths);
        this.opener = opener;
    }

    Relation read(Source source) {
        return scan(nameOf(source), "", source);
    }

    Relation named(String table) {
        String path = paths.get(table);
        if (path == null) {
            throw Suggestions.unknown(ErrorCode.UNKNOWN_TABLE, "table", table, paths.keySet());
        }
        return scan(table, table, Source.at(path));
    }

    private static String nameOf(Source source) {
        String format = Objects.requireNonNullElse(source.format(), "");
        return Set.of("range", Source.KEPT, Source.UPLOADED).contains(format)
                ? format + (format.equals("range") ? "" : " rows")
                : source.path();
    }

    private Relation scan(String name, String qualifier, Source source) {
        Table table = opened.computeIfAbsent(source, opener);
        RelNode scan = new TableRead(
                name, table, ImmutableBitSet.range(table.schema().size()).asList());
        return TextLengths.read(scan, qualifier, TableColumn.allOf(table));
    }
}
