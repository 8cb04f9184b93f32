package dev.pintail.connectors.iceberg;

import dev.pintail.connectors.parquet.NumberedField;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import java.util.List;
import java.util.Map;

/**
 * How a table's columns are found in its data files. It travels in the options of a scan or of an output.
 *
 * @param fields the columns: for a scan with the types to give, and for an output with the types to store
 * @param names for the files that have no ids
 */
public record TableLayout(List<NumberedField> fields, List<MappedName> names) {
    /** The format of such scans and outputs. */
    public static final String FORMAT = "table files";

    private static final String OPTION = "layout";

    /** The id of a column or a part that has one of these names. */
    public record MappedName(int id, List<String> names, List<MappedName> parts) {}

    public Map<String, String> options() {
        return Map.of(OPTION, Json.write(this));
    }

    static TableLayout of(Map<String, String> options) {
        String layout = options.get(OPTION);
        if (layout == null) {
            throw new PintailException(ErrorCode.INVALID_REQUEST, "Only a table has the format '" + FORMAT + "'");
        }
        return Json.read(layout, TableLayout.class);
    }

    /** A file's columns, with ids by their names if it has none of its own. */
    List<NumberedField> identify(List<NumberedField> stored, String file) {
        if (stored.stream().anyMatch(field -> field.id() != NumberedField.NO_ID)) {
            return stored;
        }
        if (names.isEmpty()) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED, file + " has no field ids, and its table has no name mapping");
        }
        return mapped(stored, names);
    }

    private static List<NumberedField> mapped(List<NumberedField> fields, List<MappedName> mapping) {
        return fields.stream()
                .map(field -> mapping.stream()
                        .filter(known -> known.names().contains(field.name()))
                        .findFirst()
                        .map(known -> new NumberedField(
                                known.id(), field.name(), field.type(), mapped(field.parts(), known.parts())))
                        .orElse(field))
                .toList();
    }
}
