package dev.pintail.connectors.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.text.TextTable;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.Field;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the columns of JSON Lines by looking at every line. */
final class JsonInference {
    /** The most distinct pairs of a top-level key and its value's structure that one task may report. */
    private static final int MAX_SHAPES = 50_000;

    private static final String LONG_INTEGER = "-?\\d{16,}";
    private static final String HUGE_INTEGER = "-?\\d{20,}|" + above(Long.toString(Long.MAX_VALUE)) + "|-(?:"
            + above(Long.toString(Long.MIN_VALUE).substring(1)) + ")";

    private JsonInference() {}

    /** Takes a table whose one column is each line's text. */
    static List<Field> schema(String path, TextTable lines, Probe probe) {
        JsonShape root = new JsonShape(0);
        for (List<String> row : lines.probe(probe, query(path), 4)) {
            root.addField(row.get(0), new JsonShape.Structure(tree(row.get(1)), tree(row.get(2)), tree(row.get(3))));
        }
        return root.fields();
    }

    private static String query(String path) {
        String tooMany = path + " has over " + MAX_SHAPES
                + " kinds of field. Give it a schema, with a map for keys that are data";
        return """
                WITH structures AS (
                  SELECT DISTINCT plain, if(has_long, %s, plain) AS without_long, if(has_long, %s, plain) AS without_huge
                  FROM (SELECT c0, json_structure(c0) AS plain, regexp_matches(c0, '\\d{16}') AS has_long
                    FROM (SELECT %s AS c0 FROM %s))),
                fields AS (
                  SELECT DISTINCT unnest(map_keys(%s)) AS name, %s AS plain, %s AS without_long, %s AS without_huge
                  FROM structures WHERE json_type(plain) = 'OBJECT')
                SELECT if(count(*) OVER () > %s, %s, name) AS c0, plain AS c1, without_long AS c2, without_huge AS c3 FROM fields""".formatted(
                        without(LONG_INTEGER),
                        without(HUGE_INTEGER),
                        withFilledObjects(),
                        KernelSql.input(0),
                        asMap("plain"),
                        values("plain"),
                        values("without_long"),
                        values("without_huge"),
                        MAX_SHAPES,
                        KernelSql.raise(ErrorCode.LIMIT_EXCEEDED, KernelSql.string(tooMany)));
    }

    /**
     * A line with a filler in each empty object, which the kernel would describe as it does values of several kinds.
     * String values are emptied first, since they may hold braces.
     */
    private static String withFilledObjects() {
        String openString = "\"(?:[^\"\\\\]|\\\\.)*";
        String keysOnly = replace("c0", "(" + openString + "\"\\s*:)|" + openString + "(\")", "\\1\\2\\2");
        String filled = replace(keysOnly, "([:,\\[]\\s*)\\{\\s*}", "\\1{\"" + JsonShape.FILLER + "\":null}");
        return "if(regexp_matches(c0, '\\{\\s*}'), " + filled + ", c0)";
    }

    private static String replace(String text, String pattern, String replacement) {
        return "regexp_replace(%s, %s, %s, 'g')"
                .formatted(text, KernelSql.string(pattern), KernelSql.string(replacement));
    }

    /** The structure of a line in which such integers have become {@code true}. Inside a string, that is harmless. */
    private static String without(String integer) {
        String token = "([:,\\[]\\s*)(?:" + integer + ")(\\s*[,}\\]])";
        return "json_structure(" + replace("c0", token, "\\1true\\2") + ")";
    }

    private static String asMap(String structure) {
        return "CAST(structures." + structure + " AS MAP(VARCHAR, JSON))";
    }

    private static String values(String structure) {
        return "CAST(unnest(map_values(" + asMap(structure) + ")) AS VARCHAR)";
    }

    /** A pattern for the numbers that have as many digits as this one and are greater. */
    private static String above(String digits) {
        return IntStream.range(0, digits.length())
                .filter(place -> digits.charAt(place) < '9')
                .mapToObj(place -> digits.substring(0, place) + "[" + (char) (digits.charAt(place) + 1) + "-9]\\d{"
                        + (digits.length() - place - 1) + "}")
                .collect(Collectors.joining("|"));
    }

    private static JsonNode tree(String json) {
        try {
            return Json.read(json, JsonNode.class);
        } catch (UncheckedIOException tooDeep) {
            throw JsonShape.tooDeep();
        }
    }
}
