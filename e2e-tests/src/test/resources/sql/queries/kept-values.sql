-- Nulls, signs and guards that a rewrite or a sort could lose.

CREATE TEMPORARY VIEW a AS SELECT CAST(id AS INT) AS i, CAST(nullif(id % 4, 3) AS INT) AS k, CAST(nullif(id * 7 % 5, 2) AS INT) AS v, element_at(array(double('NaN'), double('-0.0'), 0D, 1.5D, NULL, double('-inf'), 2.5D), CAST(id % 7 + 1 AS INT)) AS d, element_at(array('1', '01', ' 1', 'x', NULL, '', '2'), CAST(id % 7 + 1 AS INT)) AS s, timestamp'2024-01-31 00:00:00' + make_dt_interval(0, CAST(id * 11 AS INT)) AS ts FROM range(12);
CREATE TEMPORARY VIEW b AS SELECT CAST(id AS INT) AS j, CAST(nullif(id % 3 * 2, 2) AS INT) AS k, CAST(nullif(id % 4, 1) AS INT) AS w, element_at(array(0D, double('NaN'), NULL, 2.5D), CAST(id % 4 + 1 AS INT)) AS e FROM range(9);
CREATE TEMPORARY VIEW n AS SELECT i, k, CASE WHEN i % 5 = 0 THEN NULL WHEN i % 5 = 1 THEN array() ELSE array(k, v, k) END AS xs, CASE WHEN i % 4 = 0 THEN NULL ELSE map(i % 2, v) END AS m, CASE WHEN i % 6 = 0 THEN NULL ELSE named_struct('p', k, 'q', v % 2) END AS r, array(d) AS ds FROM a;

-- This way to match nulls is itself null where just one side is.
SELECT i, k = v OR (k IS NULL AND v IS NULL) AS x, (k IS NULL AND v IS NULL OR NOT k != v) AND i > 0 AS y, (i > 0 AND k = v) OR (i > 0 AND k IS NULL AND v IS NULL) AS z FROM a;
SELECT i, j FROM a LEFT JOIN b ON (a.k = b.k OR (a.k IS NULL AND b.k IS NULL)) IS NULL AND j < 2;

-- A condition sees no row of EXCEPT's second input, and a lateral query no row that a condition removes.
SELECT x FROM (SELECT s AS x FROM a WHERE s IN ('1', '2') EXCEPT SELECT 'x' FROM b) WHERE CAST(x AS INT) > 0;
SELECT i, y FROM a LEFT JOIN LATERAL (SELECT 10 div v AS y) WHERE v != 0;
SELECT i, y FROM a, LATERAL explode(array(10 div v, k)) t(y) WHERE v != 0;

-- A negative zero keeps its sign in a lateral query, and in a column that rows are sorted by.
SELECT i, x FROM a, LATERAL (SELECT CAST(d AS STRING) AS x);
SELECT i, d, row_number() OVER (PARTITION BY k, v ORDER BY d DESC) AS r, count(*) OVER (PARTITION BY d) AS c FROM a QUALIFY r <= 2;
SELECT i, d, CAST(d AS FLOAT) AS f FROM a ORDER BY d, f, i;

-- A percentile is interpolated as Spark does it, to the last digit.
SELECT percentile(d, 0.1) AS x, percentile(i / 7, array(0.1, 0.3, 0.33, 0.7, 0.9)) AS y, percentile_cont(0.37) WITHIN GROUP (ORDER BY i * i / 7 DESC) AS z FROM a;

SELECT * FROM (SELECT i, r FROM n) UNPIVOT (val FOR name IN (r.p, r.q));

-- Ranges follow one another, also of a narrow key and of no rows.
SELECT max(x) < 150 AS low FROM (SELECT /*+ REPARTITION_BY_RANGE(4, x) */ CAST(id * 7 % 400 AS INT) AS x FROM range(400) LIMIT 50);
SELECT /*+ REPARTITION_BY_RANGE(4, i) */ i FROM a WHERE i > 100;
SELECT /*+ REPARTITION_BY_RANGE(r) */ i FROM n WHERE rand() < 2;
