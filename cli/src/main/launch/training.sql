-- What first jobs commonly do, so that the start-up caches hold the classes that they need.
INSERT OVERWRITE DIRECTORY 'FOLDER/sales' USING parquet
SELECT id, id % 50 AS shop, concat('item ', id % 100) AS item, CAST(id % 100 AS DECIMAL(9, 2)) AS price,
  date_add(DATE '2024-01-01', CAST(id % 365 AS INT)) AS day
FROM range(1000);

INSERT OVERWRITE DIRECTORY 'FOLDER/notes' USING csv OPTIONS (header 'true')
SELECT shop, count(*) AS sales, avg(id) AS mean FROM sales GROUP BY shop;

WITH totals AS (
  SELECT shop, count(DISTINCT item) AS items, sum(price * 1.2) AS total, avg(price) AS mean, max(day) AS last
  FROM sales WHERE day >= DATE '2024-01-10' AND item NOT LIKE '%99' GROUP BY shop HAVING count(*) > 1)
SELECT upper(s.item) AS item, year(s.day) AS year, t.*, CASE WHEN s.price > t.mean THEN 'high' END AS band,
  rank() OVER (PARTITION BY s.shop ORDER BY s.price DESC) AS place
FROM sales s JOIN totals t ON s.shop = t.shop
WHERE s.shop IN (SELECT shop FROM notes WHERE mean BETWEEN 10 AND 5000)
ORDER BY total DESC, s.id LIMIT 10;

SELECT item, count(*) AS sales, sum(price) AS total FROM sales GROUP BY item ORDER BY item
