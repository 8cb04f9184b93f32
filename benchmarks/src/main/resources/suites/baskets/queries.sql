-- Revenue by product.
SELECT item.product, sum(item.quantity * item.price) AS revenue
FROM orders LATERAL VIEW explode(items) AS item GROUP BY 1 ORDER BY revenue DESC, 1 LIMIT 20;

-- Totals within each order.
SELECT customer.tier, sum(aggregate(transform(filter(items, item -> item.price > 20), item -> item.quantity), 0, (units, more) -> units + more)) AS units,
  count_if(exists(items, item -> item.product = 0)) AS with_favourite
FROM orders GROUP BY 1 ORDER BY 1;

-- Products that are bought together.
WITH lines AS (SELECT id, explode(array_distinct(items.product)) AS product FROM orders WHERE day >= DATE '2024-07-01')
SELECT a.product AS one, b.product AS other, count(*) AS orders
FROM lines a JOIN lines b ON a.id = b.id AND a.product < b.product GROUP BY 1, 2 ORDER BY orders DESC, 1, 2 LIMIT 20;

-- Channels side by side.
SELECT * FROM (SELECT trunc(day, 'month') AS month, attributes['channel'] AS channel, size(items) AS items FROM orders)
PIVOT (sum(items) FOR channel IN ('web', 'app', 'store')) ORDER BY month;

-- Discounts from the price of the day.
SELECT kind, sum((prices.price - line.price) * quantity) AS discount
FROM (SELECT day, inline(items) FROM orders) line
JOIN prices ON line.product = prices.product AND day >= since AND day < until GROUP BY 1 ORDER BY 1;

-- Each customer's history.
SELECT size(days) AS orders, count(*) AS customers, max(days[0]) AS latest_start, max(size(cities)) AS cities
FROM (SELECT sort_array(collect_list(day)) AS days, collect_set(customer.city) AS cities FROM orders GROUP BY customer.id) GROUP BY 1 ORDER BY 1;

-- Sets of tags.
SELECT array_join(array_sort(tags), ',') AS tags, count(*) AS orders
FROM orders WHERE array_contains(tags, 'tag-7') OR size(tags) = 1 GROUP BY 1 ORDER BY orders DESC, 1 LIMIT 20;

-- A cube of statistics.
SELECT customer.tier AS tier, year(day) AS year, attributes['channel'] AS channel, round(avg(distance), 6) AS mean,
  round(stddev(distance), 6) AS spread, round(corr(distance, size(items)), 6) AS correlation
FROM orders GROUP BY CUBE (customer.tier, year(day), attributes['channel']) ORDER BY 1, 2, 3;

-- Orders as JSON, and back.
SELECT count(*) AS orders, sum(length(text)) AS characters, sum(from_json(text, 'id bigint').id) AS ids
FROM (SELECT to_json(struct(id, customer, items, tags)) AS text FROM orders WHERE day < DATE '2023-05-01');

-- A moving average in each city.
SELECT city, max(recent) AS peak
FROM (SELECT customer.city, avg(size(items)) OVER (PARTITION BY customer.city ORDER BY day, id ROWS 20 PRECEDING) AS recent FROM orders)
GROUP BY 1 ORDER BY peak DESC, 1 LIMIT 20;

-- Customers who did not come back.
SELECT count(*) AS lost FROM (
  SELECT customer.id FROM orders WHERE year(day) = 2023 EXCEPT SELECT customer.id FROM orders WHERE year(day) = 2024);

-- Deciles of spending.
SELECT decile, count(*) AS customers, sum(spent) AS spent
FROM (SELECT spent, ntile(10) OVER (ORDER BY spent) AS decile
      FROM (SELECT sum(items[0].price) AS spent FROM orders GROUP BY customer.id)) GROUP BY 1 ORDER BY 1;
