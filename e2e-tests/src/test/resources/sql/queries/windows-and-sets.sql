CREATE TEMPORARY VIEW t AS SELECT CAST(id AS INT) AS id, CAST(nullif(id % 4, 3) AS INT) AS k, nullif(id * 7 % 5, 2) AS v, 'x' || id % 2 AS s, CAST(id / 4 AS DECIMAL(6, 2)) AS d, date_add(DATE '2024-01-01', CAST(id * id AS INT)) AS day FROM range(12);

SELECT id, row_number() OVER (PARTITION BY k ORDER BY id DESC) AS n, rank() OVER w AS r, dense_rank() OVER w AS dr, percent_rank() OVER w AS p, cume_dist() OVER w AS c, ntile(5) OVER (ORDER BY id) AS tile FROM t WINDOW w AS (PARTITION BY s ORDER BY v);
SELECT id, lag(v) OVER w AS a, lag(v, 2, -1) OVER w AS b, lead(s, 1, 'end') OVER w AS c, lead(v, -1) OVER w AS d, nth_value(v, 2) OVER w AS e, first(v) OVER w AS f, last(v) OVER w AS g, first(v, true) OVER w AS h, last(v, true) OVER w AS i FROM t WINDOW w AS (PARTITION BY k ORDER BY id);
SELECT id, count(*) OVER () AS n, sum(v) OVER (PARTITION BY k) AS whole, sum(v) OVER (ORDER BY k NULLS LAST) AS running, avg(d) OVER (PARTITION BY s, k + 1) AS mean, max(s) OVER (ORDER BY id ROWS 1 PRECEDING) AS latest FROM t;
SELECT id, sum(d) OVER (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING) AS a, count(v) OVER (ORDER BY v DESC RANGE BETWEEN 1 PRECEDING AND CURRENT ROW) AS b, count(*) OVER (ORDER BY day RANGE BETWEEN 10 PRECEDING AND UNBOUNDED FOLLOWING) AS c, round(stddev(v) OVER (PARTITION BY s), 6) AS e FROM t;
SELECT k, sum(v) AS total, rank() OVER (ORDER BY sum(v) DESC) AS place, sum(sum(v)) OVER () AS everything FROM t GROUP BY k HAVING sum(v) > 3;
SELECT id FROM (SELECT *, row_number() OVER (PARTITION BY k ORDER BY id) AS n FROM t) WHERE n = 2 AND id > 4;
SELECT id FROM t WHERE rank() OVER (ORDER BY id) = 1;
SELECT rank() FROM t;

SELECT k, s, sum(v), sum(k), grouping(k), grouping_id() FROM t GROUP BY ROLLUP (k, s);
SELECT k, s, count(DISTINCT v), grouping_id(k, s) FROM t GROUP BY CUBE (k, s) HAVING grouping(s) = 1;
SELECT k, s, v, count(*) FROM t GROUP BY s, GROUPING SETS ((k, v), (k), (), ());
SELECT k + 1 AS next, count(*) FROM t GROUP BY k + 1 WITH ROLLUP;
SELECT k, s, v, count(*) FROM t WHERE id < 3 GROUP BY ROLLUP ((k, s), v);
SELECT k, s, count(*) FROM t GROUP BY k, s GROUPING SETS (k, s);
SELECT grouping(k) FROM t GROUP BY k;

CREATE TEMPORARY VIEW n AS SELECT id, CASE id WHEN 0 THEN array(1, NULL, 3) WHEN 1 THEN CAST(array() AS ARRAY<INT>) END AS a, if(id = 0, map('p', 1, 'q', 2), NULL) AS m FROM range(3);
SELECT id, explode(a) FROM n;
SELECT id, explode_outer(a) AS x FROM n;
SELECT id, posexplode(a) FROM n;
SELECT id, posexplode_outer(m) FROM n;
SELECT count(*) FROM (SELECT explode(m), id FROM n) WHERE id = 0;
SELECT explode(array(struct(id AS a, 'b' AS b))) AS e FROM n;
SELECT explode(id) FROM n;
