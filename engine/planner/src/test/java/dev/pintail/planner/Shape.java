package dev.pintail.planner;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A way in which generated SQL grows, with the most that is usual for it. */
enum Shape {
    IN_LIST(2000, n -> "SELECT item FROM sales WHERE price IN (" + list(n, "%d", ", ") + ")"),
    OR_CHAIN(500, n -> "SELECT item FROM sales WHERE " + list(n, "(price = %1$d AND store = %1$d)", " OR ")),
    CASE_BRANCHES(500, n -> "SELECT CASE price " + list(n, "WHEN %1$d THEN %1$d", " ") + " END FROM sales"),
    VALUES(1000, n -> "SELECT * FROM VALUES " + list(n, "(%1$d, 'v%1$d')", ", ")),
    COLUMNS(
            500,
            n -> "SELECT " + list(n, "c%d", ", ") + " FROM (SELECT " + list(n, "price + %1$d AS c%1$d", ", ")
                    + " FROM sales)"),
    AGGREGATES(300, n -> "SELECT store, " + list(n, "sum(price + %d)", ", ") + " FROM sales GROUP BY store"),
    GROUPING_KEYS(200, n -> "SELECT " + list(n, "price + %d", ", ") + ", count(*) FROM sales GROUP BY ALL"),
    WINDOWS(
            50,
            n -> "SELECT " + list(n, "lag(price, %d) OVER (PARTITION BY item ORDER BY ticket)", ", ") + " FROM sales"),
    GROUPING_SETS(
            200, n -> "SELECT store, count(*) FROM sales GROUP BY GROUPING SETS (" + list(n, "(store)", ", ") + ")"),
    UNIONS(200, n -> list(n, "SELECT item FROM sales WHERE store = %d", " UNION ALL ")),
    STAGES(100, n -> list(n, "SELECT max(item) FROM sales WHERE store = %d", " UNION ALL ")),
    JOINS(20, n -> "SELECT count(*) FROM sales s " + list(n, "JOIN stores t%1$d ON s.store = t%1$d.store", " ")),
    SUBQUERIES(20, n -> "SELECT " + list(n, "(SELECT max(brand) FROM items WHERE item = %d)", ", ") + " FROM stores"),
    VIEWS(50, n -> views(n, "SELECT item + 1 AS item FROM v%1$d WHERE item > %1$d")),
    SUMS(50, n -> "SELECT " + list(n, "price", " + ") + " FROM sales");

    private final int usual;

    @SuppressWarnings("ImmutableEnumChecker") // It holds no state.
    private final IntFunction<String> sql;

    Shape(int usual, IntFunction<String> sql) {
        this.usual = usual;
        this.sql = sql;
    }

    /** The query at so many times its usual size. */
    String times(int factor) {
        return sql.apply(usual * factor);
    }

    /** The item so many times, each with its number in place of {@code %1$d} and the next in place of {@code %2$d}. */
    static String list(int count, String item, String separator) {
        return IntStream.range(0, count).mapToObj(i -> item.formatted(i, i + 1)).collect(Collectors.joining(separator));
    }

    /** A chain of views of the column {@code item}, each of which is this query on the one before. */
    static String views(int count, String query) {
        return "WITH v0 AS (SELECT item FROM items), " + list(count, "v%2$d AS (" + query + ")", ", ") + " TABLE v"
                + count;
    }
}
