package dev.pintail.executor.task;

import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rows with a column for each way in which Arrow lays values out, and nulls at every level. */
final class EveryLayout {
    private static final List<Map.Entry<String, String>> COLUMNS = List.of(
            Map.entry("boolean", "range % 3 = 0"),
            Map.entry("tinyint", "range % 100"),
            Map.entry("double", "range / 7"),
            Map.entry("decimal(9,2)", "-range / 4"),
            Map.entry("decimal(30,4)", "range * 1000000000000"),
            Map.entry("string", "repeat('é', range % 20)"),
            Map.entry("binary", "encode(range::VARCHAR)"),
            Map.entry("timestamp", "to_timestamp(range)"),
            Map.entry("array<string>", "[range::VARCHAR, NULL][:range % 3]"),
            Map.entry("array<array<string>>", "[]"),
            Map.entry("map<string,int>", "MAP {'a': range, 'b': NULL}"),
            Map.entry("struct<a:date,b:array<bigint>>", "{'a': DATE '2020-01-01' + range::INT, 'b': [range]}"));

    private EveryLayout() {}

    static String[] types() {
        return COLUMNS.stream().map(Map.Entry::getKey).toArray(String[]::new);
    }

    static List<Field> schema() {
        return COLUMNS.stream()
                .map(column -> new Field("any", DataType.parse(column.getKey())))
                .toList();
    }

    static String rows(int count) {
        return IntStream.range(0, COLUMNS.size())
                .mapToObj(i -> "CASE WHEN range %% %d <> 1 THEN %s END AS c%d"
                        .formatted(
                                i + 5,
                                KernelSql.cast(
                                        COLUMNS.get(i).getValue(),
                                        schema().get(i).type()),
                                i))
                .collect(Collectors.joining(", ", "SELECT ", " FROM range(" + count + ")"));
    }

    /** A query whose answer depends on every value of a relation, and on their order. */
    static String digest(String relation) {
        return "SELECT md5(string_agg(t::VARCHAR)) FROM " + relation + " AS t";
    }
}
