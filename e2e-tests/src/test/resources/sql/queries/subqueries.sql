-- l and r have duplicates and nulls in their keys, and keys that the other lacks. They are made from ranges, so that
-- they are scanned in parallel and go through exchanges.
CREATE TEMPORARY VIEW l AS SELECT CAST(id AS INT) AS id, CAST(nullif(id % 7, 6) - 2 AS INT) AS k, nullif(id % 4, 3) AS v, 'x' || id % 3 AS s FROM range(14);
CREATE TEMPORARY VIEW r AS SELECT id, nullif(id % 6, 5) - 1 AS k, nullif(id % 5, 2) AS w, CAST((id % 6 - 2) / 2 AS DECIMAL(6, 2)) AS d FROM range(10);
CREATE TEMPORARY VIEW nothing AS SELECT id, id AS k FROM range(5) WHERE id > 10;

SELECT id FROM l WHERE k IN (SELECT k FROM r);
SELECT id FROM l WHERE k NOT IN (SELECT k FROM r);
SELECT id FROM l WHERE k NOT IN (SELECT k FROM r WHERE k IS NOT NULL);
SELECT id FROM l WHERE k NOT IN (SELECT k FROM nothing);
SELECT id, k IN (SELECT k FROM r) AS a, k IN (SELECT k FROM r WHERE k > 0) AS b, k IN (SELECT k FROM nothing) AS c FROM l;
SELECT id FROM l WHERE (k, v) IN (SELECT k, w FROM r);
SELECT id FROM l WHERE (k, v) NOT IN (SELECT k, w FROM r);
SELECT id FROM l WHERE (k, v) NOT IN (SELECT k, w FROM r WHERE k > 1);
SELECT id FROM l WHERE k + 1 IN (SELECT d FROM r) OR v = 2;
SELECT id FROM l WHERE 1 IN (SELECT k FROM r) AND id < 3;
SELECT id FROM l WHERE k IN (SELECT k FROM r ORDER BY id DESC LIMIT 3);
SELECT id FROM l WHERE k IN (SELECT k FROM r WHERE r.w = l.v);
SELECT id FROM l WHERE k NOT IN (SELECT k FROM r WHERE r.w = l.v);
SELECT id FROM l WHERE k NOT IN (SELECT k FROM r WHERE r.w > l.v + 2);
SELECT id FROM l WHERE k IN (SELECT k FROM r WHERE w IN (SELECT v FROM l WHERE id > 11));
SELECT id FROM l WHERE v IN (SELECT count(*) FROM r WHERE r.k = l.k);

SELECT id FROM l WHERE EXISTS (SELECT 1 FROM r WHERE r.k = l.k);
SELECT id FROM l WHERE NOT EXISTS (SELECT * FROM r WHERE r.k = l.k AND r.w <> l.v);
SELECT id FROM l WHERE EXISTS (SELECT 1 FROM r WHERE r.k = l.k AND r.w = l.k);
SELECT id FROM l WHERE EXISTS (SELECT 1 FROM r WHERE r.k > l.k + 3) OR v = 1;
SELECT id FROM l WHERE NOT EXISTS (SELECT 1 FROM r WHERE l.v > 1);
SELECT id FROM l WHERE NOT (k IN (SELECT k FROM r WHERE k > 0) OR v = 1);
SELECT id, k NOT IN (SELECT k FROM r WHERE k > 0) AS a, k NOT IN (SELECT k FROM r) AS b FROM l;
SELECT id FROM l WHERE EXISTS (SELECT 1 FROM nothing);
SELECT id FROM l WHERE NOT EXISTS (SELECT 1 FROM nothing) AND id < 2;
SELECT id FROM l WHERE EXISTS (SELECT max(w) FROM r WHERE r.k = l.k);
SELECT id FROM l WHERE EXISTS (SELECT count(*) FROM r WHERE r.k = l.k HAVING count(*) = 0);
SELECT id FROM l WHERE EXISTS (SELECT w FROM r WHERE r.k <= l.k GROUP BY w HAVING count(*) > 1);
SELECT id FROM l WHERE EXISTS (SELECT 1 FROM r JOIN l m ON m.id = r.id WHERE r.k = l.k AND m.v = l.v);
SELECT id FROM l WHERE EXISTS (SELECT 1 FROM r LEFT JOIN l x ON x.id = r.id AND x.v = l.v WHERE r.k = l.k AND x.id IS NULL);
SELECT id FROM l WHERE EXISTS (SELECT k FROM r WHERE r.k = l.k AND w = 0 UNION ALL SELECT w FROM r WHERE r.w = l.v + 2);
SELECT id FROM l WHERE EXISTS (SELECT 1 FROM r WHERE r.k = l.k AND NOT EXISTS (SELECT 1 FROM l m WHERE m.v = r.w));
SELECT id, EXISTS (SELECT 1 FROM r WHERE r.k <=> l.k AND w > 1) AS found FROM l;

SELECT id, (SELECT max(w) FROM r) FROM l WHERE id < 2;
SELECT (SELECT k FROM nothing), (SELECT 1), (SELECT w FROM r WHERE id = 3) AS w;
SELECT id, (SELECT count(*) FROM r WHERE r.k = l.k) AS n FROM l;
SELECT id FROM l WHERE (SELECT count(w) + 1 FROM r WHERE r.k = l.k) = 1;
SELECT id, (SELECT coalesce(sum(w), -1) FROM r WHERE r.k = l.k) AS n FROM l;
SELECT id, (SELECT count_if(w > 0) FROM r WHERE r.k = l.k) AS n FROM l;
SELECT id, (SELECT count(*) FROM r WHERE r.k = l.k GROUP BY r.k) AS n FROM l;
SELECT id, (SELECT count(*) FROM r WHERE r.k = l.k HAVING count(*) < 2) AS n FROM l;
SELECT id, (SELECT count(DISTINCT w) FROM r WHERE r.k < l.k) AS n FROM l;
SELECT id, (SELECT avg(d) FROM r WHERE r.k = l.k AND r.id = l.k + 1) AS n FROM l;
SELECT id, (SELECT sum(w) FROM r WHERE r.k = l.k AND r.w = l.k) AS n FROM l;
SELECT id, (SELECT l.id * 2) AS n FROM l;
SELECT id, (SELECT w FROM r WHERE r.id = l.id) AS n FROM l;
SELECT id, (SELECT w FROM r WHERE r.k = l.id) AS n FROM l WHERE id > 2;
SELECT id FROM l WHERE v > (SELECT avg(v) FROM l m WHERE m.s = l.s);
SELECT s, k FROM l GROUP BY s, k HAVING EXISTS (SELECT 1 FROM r WHERE r.k = l.k AND w = 1);
SELECT s, sum(v) FROM l GROUP BY s HAVING sum(v) > (SELECT min(w) + 3 FROM r);
SELECT sum((SELECT max(w) FROM r WHERE r.k = l.k)) AS n FROM l;
SELECT l.id, r.id FROM l JOIN r ON l.k = r.k AND r.w = (SELECT max(v) - 1 FROM l);

SELECT (SELECT k FROM r);
SELECT id, (SELECT w FROM r WHERE r.k = l.k) FROM l;
SELECT id FROM l WHERE k IN (SELECT k, w FROM r);
SELECT (SELECT max(w) FROM r WHERE r.k = l.k) FROM l GROUP BY s;
