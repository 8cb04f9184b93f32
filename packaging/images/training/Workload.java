import dev.pintail.sdk.DataFrame;
import dev.pintail.sdk.Pair;
import dev.pintail.sdk.Session;

/** What first jobs commonly do, so that the caches hold the classes that they need. Its argument is a folder on S3. */
public final class Workload {
    private static final String QUERY = """
            WITH totals AS (
              SELECT shop, count(DISTINCT item) AS items, sum(price * 1.2) AS total, avg(price) AS mean, max(day) AS last
              FROM sales WHERE day >= DATE '2024-01-10' AND item NOT LIKE '%99' GROUP BY shop HAVING count(*) > 1)
            SELECT upper(s.item) AS item, year(s.day) AS year, t.*, CASE WHEN s.price > t.mean THEN 'high' END AS band,
                   rank() OVER (PARTITION BY s.shop ORDER BY s.price DESC) AS place
            FROM sales s JOIN totals t ON s.shop = t.shop
            WHERE s.id IN (SELECT id FROM sales WHERE price BETWEEN 10 AND 50)
            ORDER BY total DESC, s.id LIMIT 100""";

    private Workload() {}

    public record Sale(long shop, String item) {}

    public static void main(String[] arguments) {
        String folder = arguments[0];
        try (Session spread = Session.builder().executors(2).create();
                Session small = Session.create()) {
            spread.range(20_000)
                    .selectExpr(
                            "id",
                            "id % 50 AS shop",
                            "concat('item ', id % 1000) AS item",
                            "CAST(id % 100 AS DECIMAL(9, 2)) AS price",
                            "date_add(DATE '2024-01-01', CAST(id % 365 AS INT)) AS day")
                    .repartition(4)
                    .write()
                    .parquet(folder + "/sales");
            query(small, folder);
            query(spread, folder)
                    .select("shop", "item")
                    .as(Sale.class)
                    .filter(sale -> sale.shop() > 0)
                    .mapToPair(sale -> Pair.of(sale.item(), sale.shop()))
                    .reduceByKey(Long::sum)
                    .collect();
        }
    }

    private static DataFrame query(Session session, String folder) {
        DataFrame sales = session.read().parquet(folder + "/sales");
        sales.createOrReplaceTempView("sales");
        session.sql(QUERY).collect();
        return sales;
    }
}
