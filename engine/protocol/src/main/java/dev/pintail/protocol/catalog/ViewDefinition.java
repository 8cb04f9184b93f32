package dev.pintail.protocol.catalog;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * A permanent view.
 *
 * @param schema the one that was current when it was made, as was the time zone
 * @param path the schemas, each with its catalogue, in which its query looks for names; empty for the standard ones
 *
 */
public record ViewDefinition(
        String sql,
        Instant created,
        String schema,
        String timeZone,
        List<List<String>> path,
        ViewShape shape,
        Map<String, String> properties)
        implements Definition {
    @Override
    public List<TableColumn> columns() {
        return shape.columns();
    }

    @Override
    public ViewDefinition withProperties(Map<String, String> others) {
        return new ViewDefinition(sql, created, schema, timeZone, path, shape, others);
    }

    public ViewDefinition withShape(ViewShape other) {
        return new ViewDefinition(sql, created, schema, timeZone, path, other, properties);
    }
}
