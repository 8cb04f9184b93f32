package dev.pintail.protocol.catalog;

import dev.pintail.protocol.table.Jdbc;
import dev.pintail.protocol.table.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A folder of files that has been given a name. It is listed each time that it is read, and is never ours to delete.
 *
 * @param table its columns and partitions, with the files' format as the provider
 * @param options the format's, with keys in lower case
 */
public record FolderDefinition(TableDefinition table, String path, Map<String, String> options) implements Definition {
    private static final Set<String> ONLY_FOR_READING = Set.of(
            "inferschema",
            "mode",
            "multiline",
            "mergeschema",
            "columnnameofcorruptrecord",
            "enforceschema",
            "samplingratio");

    @Override
    public List<TableColumn> columns() {
        return table.columns();
    }

    @Override
    public Map<String, String> properties() {
        return table.properties();
    }

    @Override
    public FolderDefinition withProperties(Map<String, String> others) {
        return new FolderDefinition(table.withProperties(others), path, options);
    }

    /** Whether it stands for a table or a query of a database, in which case the path is only a label. */
    public boolean inDatabase() {
        return table.provider().equals(Jdbc.FORMAT);
    }

    public Source source() {
        return new Source(path, table.provider(), table.schema(), options);
    }

    public Map<String, String> writeOptions() {
        Map<String, String> kept = new HashMap<>(options);
        kept.keySet().removeAll(ONLY_FOR_READING);
        return kept;
    }
}
