CREATE TEMPORARY VIEW t AS SELECT CAST(id AS INT) AS id, CAST(nullif(id % 4, 3) AS INT) AS k, nullif(id * 7 % 5, 2) AS v, 'x' || id % 2 AS s, if(id % 5 = 0, NULL, array(id, -id)) AS a FROM range(12);
CREATE TEMPORARY VIEW u AS SELECT nullif(id, 2) AS n, id * 2 AS m FROM range(4);

SELECT id, e.*, p, x FROM t LATERAL VIEW explode(a) e AS c LATERAL VIEW OUTER posexplode(if(c > 0, a, NULL)) f AS p, x WHERE id < 6;
SELECT id, c FROM t JOIN LATERAL explode(a) AS e(c) WHERE id > 8;
SELECT * FROM u, LATERAL (SELECT count(*) AS c, max(id) AS top FROM t WHERE v > n), LATERAL (SELECT c + m AS total);
SELECT n, id FROM u LEFT JOIN LATERAL (SELECT id FROM t WHERE k = n) ON id > m;
SELECT id, n FROM t FULL JOIN u ON k = n AND EXISTS (SELECT 1 FROM u w WHERE w.m = id) AND m NOT IN (SELECT v FROM t WHERE v > 3);

SELECT * FROM (SELECT s, k, v FROM t) PIVOT (sum(v), count(v) AS c, count(*) + 1 AS more FOR k IN (0, 1 AS one, 9, NULL));
SELECT * FROM (SELECT s, k, id FROM t) PIVOT (max(string(id)) AS top, count(*) + 1 AS more FOR (k, s) IN ((0, 'x0'), (0, 'x1')));
SELECT * FROM (SELECT id, k, v FROM t WHERE id < 5) UNPIVOT (x FOR name IN (k, v AS other));
SELECT * FROM (SELECT id, k, v, s FROM t WHERE id < 4) UNPIVOT INCLUDE NULLS ((x, y) FOR name IN ((k, v), (v, id) AS b));

SELECT k, id FROM t QUALIFY row_number() OVER (PARTITION BY k ORDER BY id DESC) = 1 ORDER BY id;
SELECT k, sum(v) AS total, rank() OVER (ORDER BY sum(v)) AS r FROM t GROUP BY k QUALIFY r > 1 AND rank() OVER (ORDER BY k) < 4;
SELECT id, rank() OVER (ORDER BY id) AS k FROM t QUALIFY k = 1;
SELECT * EXCEPT (a, r.x), coalesce(* EXCEPT (a, r, id)) FROM (SELECT id, k, v, a, if(id = 1, NULL, named_struct('x', k, 'y', v)) AS r FROM t WHERE id < 4);

SELECT rank() OVER w, lag(v) OVER w, lead(v, 2) IGNORE NULLS OVER w, nth_value(v, 3) IGNORE NULLS OVER w, last_value(v) IGNORE NULLS OVER w, sum(v) OVER (ORDER BY v RANGE 1 PRECEDING), count(*) OVER (), (SELECT max(m) FROM u WHERE n = k OR n = v) FROM t WINDOW w AS (ORDER BY id);
SELECT count(*), sum(v), grouping_id() FROM t WHERE id < 0 GROUP BY GROUPING SETS (());
SELECT count(DISTINCT if(id % 2 = 0, map(1, k < 9, 2, true), map(2, true, 1, k < 9))) AS maps, count(DISTINCT k, s) FROM t;
SELECT k, sum(v) FROM t GROUP BY k HAVING sum(v) > 1 ORDER BY max(id);
SELECT k, sum(v) FROM t GROUP BY k HAVING count(*) > 1 ORDER BY sum(v), k;
SELECT k, sum(v), rank() OVER (ORDER BY k) FROM t GROUP BY k ORDER BY sum(v), k;
SELECT k, sum(v) FROM t GROUP BY k QUALIFY rank() OVER (ORDER BY count(*), k) = 1;
