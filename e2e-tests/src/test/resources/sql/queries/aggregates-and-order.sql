-- l and r have duplicates and nulls in their keys, and keys that the other lacks. They are made from ranges, so that
-- they are scanned in parallel and go through exchanges.
CREATE TEMPORARY VIEW l AS SELECT CAST(id AS INT) AS id, CAST(nullif(id % 7, 6) - 2 AS INT) AS k, nullif(id % 4, 3) AS v, 'x' || id % 3 AS s FROM range(14);
CREATE TEMPORARY VIEW r AS SELECT id, nullif(id % 6, 5) - 1 AS k, nullif(id % 5, 2) AS w, CAST((id % 6 - 2) / 2 AS DECIMAL(6, 2)) AS d FROM range(10);
CREATE TEMPORARY VIEW nothing AS SELECT id, id AS k FROM range(5) WHERE id > 10;

SELECT count(*), count(k), sum(k), avg(v), min(s), max(k) FROM l;
SELECT count(*), count(k), sum(k), avg(k), min(k) FROM nothing;
SELECT k, count(*) FROM nothing GROUP BY k;
SELECT k, count(*), sum(v) FROM l GROUP BY k;
SELECT k, sum(d), avg(d), min(d) FROM r GROUP BY 1;
SELECT k + 1 AS next, s, count(1) FROM l GROUP BY next, s;
SELECT (k + 1) * 2, count(*) FROM l GROUP BY k + 1;
SELECT s, k > 0, sum(v), 7 FROM l GROUP BY ALL;
SELECT 1 AS one FROM nothing GROUP BY 'a';
SELECT count(*) FROM (SELECT max(k) FROM nothing);
SELECT 1 FROM l HAVING count(*) > 3;
SELECT count(DISTINCT k) FROM l;
SELECT count(DISTINCT k), count(*), sum(v) FROM nothing JOIN l USING (k);
SELECT s, count(DISTINCT k), sum(DISTINCT k), avg(v), count(*) FROM l GROUP BY s;
SELECT k, count(DISTINCT k) FROM l GROUP BY k;
SELECT s, count(DISTINCT k), count(DISTINCT v), count(DISTINCT k, v) FROM l GROUP BY s;
SELECT count(DISTINCT k), count(DISTINCT v), avg(DISTINCT v) FROM l;
SELECT s, count(*) FILTER (WHERE k > 0), sum(DISTINCT v) FILTER (WHERE id > 4) FROM l GROUP BY s;
SELECT s, sum(v) AS v FROM l GROUP BY s HAVING v > 3;
SELECT s, sum(v) AS n FROM l GROUP BY s HAVING max(v) > 1 ORDER BY n DESC, s;
SELECT -k AS k FROM l GROUP BY k HAVING k > 0;
SELECT DISTINCT s, v FROM l;
SELECT DISTINCT l.v FROM l ORDER BY l.v + 1 DESC;
SELECT s FROM l GROUP BY s ORDER BY min(id) DESC;
SELECT n, count(*) FROM (SELECT k, count(*) AS n FROM l GROUP BY k) WHERE k > -1 GROUP BY n;

SELECT k, id FROM l ORDER BY k, id DESC;
SELECT k, id FROM l ORDER BY 1 DESC, 2;
SELECT k, id FROM l ORDER BY k NULLS LAST, id LIMIT 5;
SELECT k, id FROM l ORDER BY k DESC NULLS FIRST, id LIMIT 4 OFFSET 3;
SELECT s FROM l ORDER BY v * -1, l.id;
SELECT -id AS id FROM l ORDER BY id LIMIT 1 + 2;
SELECT s, v FROM l ORDER BY ALL;
SELECT count(*) FROM (SELECT id FROM l LIMIT 5);
SELECT count(*) FROM (SELECT id FROM l OFFSET 5);
SELECT sum(id) FROM (SELECT id FROM l ORDER BY id OFFSET 11);
SELECT sum(id) FROM (SELECT * FROM (SELECT id FROM l ORDER BY id DESC) WHERE id % 2 = 0 LIMIT 2);
SELECT * FROM (SELECT id FROM l ORDER BY id LIMIT 4) WHERE id > 1;
SELECT id FROM l LIMIT 0;
SELECT sum(id) FROM (SELECT * FROM (SELECT id FROM range(100) ORDER BY id DESC LIMIT 10) LIMIT 3);

-- Too large for one task to sort, so partitioned by range.
SELECT nullif(id % 1000, 5) - 500 AS k, 'row ' || id AS s, id FROM range(1500000) ORDER BY k DESC, s;

SELECT k FROM l UNION SELECT k FROM r;
SELECT k, s FROM l UNION ALL SELECT d, 'r' FROM r UNION ALL SELECT NULL, NULL UNION ALL SELECT count(*), 'n' FROM nothing;
SELECT k FROM l INTERSECT SELECT k FROM r;
SELECT k FROM l EXCEPT SELECT w FROM r;
SELECT v FROM l INTERSECT ALL SELECT w FROM r;
SELECT v FROM l EXCEPT ALL SELECT w FROM r;
SELECT 1 UNION SELECT 2 INTERSECT SELECT 3;
SELECT k FROM l UNION SELECT k FROM r ORDER BY k DESC LIMIT 3;
SELECT count(*) FROM (SELECT k FROM l UNION ALL SELECT k FROM r GROUP BY k) WHERE k > 0;

WITH a AS (SELECT k, count(*) AS n FROM l GROUP BY k), b(x) AS (SELECT max(n) FROM a) SELECT k, x FROM a, b WHERE n = x;
WITH l AS (SELECT id + 100 AS id FROM l WHERE id < 2) SELECT * FROM l;
WITH t AS (SELECT id, rand() AS x FROM range(50)) SELECT count(*) FROM t a JOIN t b ON a.x = b.x;
SELECT count(*) FROM (SELECT x AS a, x AS b FROM (SELECT rand() AS x FROM range(50))) WHERE a = b;
SELECT max(x) < 0.5 FROM (SELECT rand() AS x FROM range(500)) WHERE x < 0.5;

SELECT k, count(*) FROM l;
SELECT s FROM l GROUP BY k;
SELECT sum(count(*)) FROM l;
SELECT id FROM l WHERE sum(v) > 1;
SELECT k FROM l GROUP BY 2;
SELECT DISTINCT s FROM l ORDER BY id;
SELECT id FROM l LIMIT -1;
SELECT k FROM l UNION SELECT k, w FROM r;
