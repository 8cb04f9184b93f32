package dev.pintail.e2e.golden;

import dev.pintail.protocol.type.Field;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A result, with each value as Spark's suite prints it. */
record Table(List<Field> fields, List<List<String>> rows) {
    private static final Pattern DESCRIBE = Pattern.compile("(?is)desc(ribe)?\\s.*");
    /** The rows whose values the suite leaves out of its files. */
    private static final Pattern UNCOMPARED = Pattern.compile("^(Created Time|Created By|Last Access) .*");

    private static final Pattern SHOW_NAMES = Pattern.compile("(?is)show\\s+(tables|views)\\b.*");

    String schema() {
        return fields.stream()
                .map(field -> field.name() + ":" + field.type().typeName())
                .collect(Collectors.joining(",", "struct<", ">"));
    }

    /** The rows as the suite prints them for this statement, less what it masks. */
    List<String> lines(String sql) {
        Function<List<String>, String> line = row -> String.join("\t", row);
        if (DESCRIBE.matcher(sql).matches() && fields.size() == 3) {
            line = row -> row.stream()
                    .map(value -> "%-20s".formatted(value.equals("NULL") ? "" : value))
                    .collect(Collectors.joining("\t"));
        } else if (SHOW_NAMES.matcher(sql).matches() && fields.size() == 3) {
            line = row -> row.get(1);
        }
        return rows.stream()
                .map(line)
                .map(text -> text.replaceAll("#\\d+", "#x"))
                .map(text -> DESCRIBE.matcher(sql).matches()
                        ? UNCOMPARED.matcher(text).replaceFirst("$1 [not included in comparison]")
                        : text)
                .toList();
    }
}
