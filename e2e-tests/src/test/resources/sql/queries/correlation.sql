CREATE TEMPORARY VIEW l AS SELECT CAST(id AS INT) AS id, nullif(id % 4, 3) AS k, CASE WHEN id != 2 THEN slice(array(id, NULL, 2), 1, CAST(id % 4 AS INT)) END AS a FROM range(6);
CREATE TEMPORARY VIEW r AS SELECT id AS n, nullif(id % 3, 2) AS j, nullif(id, 3) AS t FROM range(8);

SELECT id, (SELECT n FROM r WHERE j = k ORDER BY n DESC LIMIT 1), (SELECT sum(n) FROM (SELECT n FROM r WHERE n > id ORDER BY n LIMIT 2 OFFSET 1)) FROM l;
SELECT id, x.* FROM l LEFT JOIN LATERAL (SELECT n, sum(n) OVER (ORDER BY n), rank() OVER (PARTITION BY j ORDER BY t) FROM r WHERE n < id - 1) x;
SELECT id, x.* FROM l, LATERAL (SELECT explode(a) AS v) x;
SELECT id, v FROM l LEFT JOIN LATERAL explode(a) x(v) ON true;
SELECT id, p, v FROM l LEFT JOIN LATERAL posexplode(a) x(p, v) ON v = id;
SELECT id, x.* FROM l LEFT JOIN LATERAL UNNEST(a, array('x')) WITH ORDINALITY x ON k > 0;
SELECT x.* FROM l, LATERAL (SELECT l.*) x;
SELECT k FROM l GROUP BY k HAVING EXISTS (SELECT 1 FROM r WHERE n = max(l.id) + 3 AND j = k);
SELECT (SELECT max(l.id) FROM r) FROM l;

SELECT id, inline_outer(transform(a, v -> struct(v, v + 1 AS w))) FROM l;
SELECT stack(3, id, 'a', NULL, 'b', -id) AS (x, y) FROM l WHERE id < 2;
SELECT json_tuple(concat('{"a": 1, "a": ', id, ', "1": {"b": [1e2]}, "c.d": "x", "2": null}'), 'a', CAST(k AS STRING), 'c.d') FROM l;
SELECT k, posexplode(sort_array(collect_list(id))) AS (p, v), count(*) FROM l GROUP BY k;

SELECT id, n FROM l LEFT JOIN r EXACT NEAREST 2 BY DISTANCE abs(t - k - 0.2);
SELECT id, n FROM l JOIN r APPROX NEAREST BY SIMILARITY t * (k - 0.5);
SELECT id, n FROM l FULL JOIN r ON id > n + 3;
SET spark.sql.join.asofJoin.enabled = true;
SELECT id, n, j FROM l LEFT ASOF JOIN r MATCH_CONDITION (nullif(id, 1) >= t) ON k = j;
SELECT id, n FROM l ASOF JOIN r MATCH_CONDITION (t > id);
SELECT id, n FROM l LEFT ASOF JOIN r MATCH_CONDITION (id <= t) ON k <=> j AND n != id;
RESET spark.sql.join.asofJoin.enabled;
SELECT id, n FROM l ASOF JOIN r MATCH_CONDITION (t > id);
