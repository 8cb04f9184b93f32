package dev.pintail.e2e.random;

import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.product.Jobs;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables that random queries read. Each has a key {@code k} and a column of each {@link Family}, all with nulls. */
public enum RandomTable {
    PLAIN(30),
    SMALL(8),
    /** Most of its rows have one key. */
    SKEWED(120),
    EMPTY(0);

    private final int rows;

    RandomTable(int rows) {
        this.rows = rows;
    }

    /** The tables as views, for Spark. */
    public static List<String> definitions() {
        return Stream.of(values())
                .map(table -> "CREATE TEMPORARY VIEW " + table.tableName() + " AS " + table.select())
                .toList();
    }

    /** Has the service write the tables as Parquet below the folder, and returns their paths. */
    public static Map<String, String> write(Jobs jobs, Path folder) {
        Map<String, String> paths = new HashMap<>();
        for (RandomTable table : values()) {
            Path path = folder.resolve(table.tableName());
            // One Parquet file does not keep zeros of both signs apart.
            Map.of("negative", "", "other", "NOT")
                    .forEach((part, not) -> jobs.execute(Query.of(
                            "INSERT OVERWRITE DIRECTORY '%s' USING parquet SELECT * FROM (%s) WHERE %s string(doubles) <=> '-0.0'"
                                    .formatted(path.resolve(part), table.select(), not),
                            Map.of())));
            paths.put(table.tableName(), path + "/*/*.parquet");
        }
        return paths;
    }

    int rows() {
        return rows;
    }

    String tableName() {
        return name().toLowerCase(Locale.ROOT) + "_rows";
    }

    private String select() {
        Dice dice = new Dice(rows);
        String values =
                Stream.generate(() -> row(dice)).limit(Math.max(1, rows)).collect(Collectors.joining(", "));
        String columns = Stream.of(Family.values()).map(Family::column).collect(Collectors.joining(", "));
        return "SELECT * FROM VALUES " + values + " AS t(k, " + columns + ")" + (rows == 0 ? " WHERE false" : "");
    }

    private String row(Dice dice) {
        String key = this == SKEWED && !dice.oneIn(5) ? "1" : String.valueOf(dice.between(0, 7));
        return Stream.concat(
                        Stream.of(cell(dice, key, Family.INT)),
                        Stream.of(Family.values()).map(family -> cell(dice, dice.pick(family.literals()), family)))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String cell(Dice dice, String value, Family family) {
        return "CAST(" + (dice.oneIn(6) ? "NULL" : value) + " AS " + family.type() + ")";
    }
}
