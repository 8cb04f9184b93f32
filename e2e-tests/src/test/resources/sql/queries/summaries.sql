-- Summaries of inputs that are large enough to be grouped early, merged into one pass or computed once.
-- Some facts have no key or no partner, some partners come twice, and some have no facts.
CREATE TEMPORARY VIEW facts AS SELECT nullif(id % 12, 11) AS k, id % 3 AS c, CAST(nullif(id % 7, 0) AS STRING) AS s, nullif(id % 5, 4) AS v, id % 12 AS divisor FROM range(700000);
CREATE TEMPORARY VIEW dim AS SELECT id % 13 + 1 AS k, 'n' || id % 4 AS name, 'm' || id % 2 AS kind, 'o' AS other FROM range(16);
CREATE TEMPORARY VIEW numbers AS SELECT id FROM range(210000);

SELECT name, kind, other, c, sum(v), count(*), count(v), min(s), avg(v) FROM facts JOIN dim USING (k) GROUP BY ALL;
SELECT name, kind, other, sum(CASE WHEN name = 'n1' THEN v END), count(CASE WHEN kind = 'm0' THEN v END), max(CASE WHEN kind = 'm1' THEN v ELSE -1 END), count(*) FILTER (WHERE c = 1) FROM facts LEFT JOIN dim USING (k) GROUP BY ALL;
SELECT name, kind, other, dim.k, count(v), sum(v) FROM dim LEFT JOIN facts ON dim.k = facts.k GROUP BY ALL;
SELECT s || 'a', s || 'b', s || 'c', sum(v), count(*) FROM facts LEFT ANTI JOIN dim ON facts.k = dim.k + 8 GROUP BY ALL;
SELECT s || 'a', s || 'b', s || 'c', sum(v), count(*) FROM facts LEFT SEMI JOIN dim USING (k) GROUP BY ALL;
-- A padded row counts, and the rows that the join leaves out are not divided by.
SELECT name, kind, other, dim.k, count(*), sum(coalesce(v, 1)) FROM dim LEFT JOIN facts ON dim.k = facts.k GROUP BY ALL;
SELECT name, kind, other, sum(120 DIV divisor) FROM facts JOIN dim ON facts.divisor = dim.k GROUP BY ALL;
-- Nor do their sums overflow.
SELECT name, kind, other, sum(CASE WHEN divisor = 0 THEN 9000000000000000000 ELSE v END) FROM facts JOIN dim ON facts.divisor = dim.k GROUP BY ALL;
SELECT name, kind, other, sum(CASE WHEN divisor = 0 THEN 90000000000000000000000000000000000000BD ELSE 1BD END) FROM facts JOIN dim ON facts.divisor = dim.k GROUP BY ALL;

-- Grouping sets from the finest groups, in which keys are null too.
SELECT c, s, grouping_id(), sum(v), count(*), count(s) FROM facts GROUP BY CUBE (c, s);
SELECT g, count(*), count(a), count(b), count(c), sum(n), sum(total), max(most) FROM (SELECT a, b, c, grouping_id() AS g, count(*) AS n, sum(id) AS total, max(a) AS most FROM (SELECT id, nullif(id % 3, 0) AS a, nullif(id % 11, 0) AS b, id DIV 100 AS c FROM numbers) GROUP BY ROLLUP (a, b, c)) GROUP BY g;

SELECT k, c FROM facts INTERSECT SELECT k, k % 2 FROM dim;
SELECT k FROM dim WHERE NOT EXISTS (SELECT 1 FROM facts WHERE facts.k = dim.k);

-- Totals in one pass: of no rows, of all rows, and of values that fail outside their own rows.
SELECT (SELECT count(*) FROM numbers WHERE id < 0) AS a, (SELECT max(id) FROM numbers WHERE id IN (3, 5)) AS b, (SELECT sum(id) FROM numbers WHERE id IS NULL) AS c, (SELECT avg(id) FROM numbers) AS d, (SELECT sum(1000 DIV id) FROM numbers WHERE id <> 0) AS e;
SELECT (SELECT count(*) FROM numbers WHERE id IN (1, 2) AND id * 1000000000000000000 > id) AS a, (SELECT max(id) FROM numbers WHERE id IN (3, 4) AND id * 1000000000000000000 > id) AS b;

-- One summary with two readers, and readers that each want part of a shared one.
WITH t AS (SELECT k, c, sum(v) AS total FROM facts GROUP BY k, c) SELECT a.k, b.k, a.total - b.total FROM t a LEFT JOIN t b ON a.c = b.c AND a.k <> b.k AND a.total <= b.total;
WITH t AS (SELECT k % 5 AS k, sum(CAST(k AS DOUBLE)) AS total FROM dim GROUP BY 1) SELECT * FROM t WHERE k = 1 UNION ALL SELECT * FROM t WHERE k > 2 AND total > 10;
