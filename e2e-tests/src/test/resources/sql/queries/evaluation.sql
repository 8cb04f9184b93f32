-- What is evaluated, how often and in what order.

-- An expression that can fail stays behind its guard.
CREATE TEMPORARY VIEW e AS SELECT id, if(id % 2 = 0, 'n', 't') AS k, if(id % 2 = 0, CAST(id AS STRING), 'text') AS v FROM range(1000);
SELECT id = 0 OR 10 div id > 1 AS a, id <> 0 AND 11 div id > 1 AS b, nullif(id, 1) > 0 AND 12 div id > 5 AS c FROM range(3);
SELECT count_if(id <> 0 AND 10 / id > 1) AS n FROM range(20);
SELECT id FROM range(3) WHERE NOT (id <> 0 AND 10 / id > 6);
SELECT sum(10 div id) FILTER (WHERE id <> 0) AS a, sum(CAST(v AS INT)) FILTER (WHERE k = 'n') AS b FROM e;
SELECT count_if(CASE WHEN k = 'n' THEN CAST(v AS INT) IN (2, 3, 4, 5, 6, 7, 8) END) AS n FROM e;
SELECT id, id = 0 OR 10 div id IN (1, 2, 3, 4, 6, 7, NULL) AS a FROM range(4);
SELECT id FROM range(4) WHERE id > (SELECT 0) AND 10 div id > 3;
SELECT count(*) FROM e JOIN (SELECT id * 2 AS id FROM range(5000)) n ON e.id = n.id JOIN range(5) c ON CAST(e.v AS BIGINT) = c.id;

-- Each call of rand() is one draw.
SELECT count(*) BETWEEN 24000 AND 26000 AS quarter FROM range(100000) WHERE rand() < 0.5 AND rand() < 0.5;
SELECT count(*) BETWEEN 9000 AND 11000 AS tenth FROM range(100000) WHERE rand() BETWEEN 0.5 AND 0.6;
SELECT count_if(twice = 2 * r) AS n FROM (SELECT rand() AS r, r * 2 AS twice FROM range(100));
SELECT min(r) > 0.9 AS top FROM (SELECT rand() AS r FROM range(10000) ORDER BY -r LIMIT 10);
SELECT min(r) > 0.5 AS kept FROM (SELECT id, rand() AS r FROM range(1000) GROUP BY id HAVING r > 0.5);

-- A floating-point sum that is used twice has one value.
WITH s AS (SELECT id % 7 AS k, sum(sqrt(id)) AS t FROM range(3000000) GROUP BY 1) SELECT count(*) FROM s a JOIN (SELECT * FROM s WHERE k < 6) b ON a.t = b.t;

SELECT first(id) AS f, last(id) AS l FROM (SELECT id FROM range(3000000) ORDER BY id DESC);
SELECT 'x' FROM range(3) GROUP BY ALL;
SELECT 'x', count(*) FROM range(3) WHERE id > 5 GROUP BY ALL;
SELECT DISTINCT -CAST(id AS DOUBLE) AS zero FROM range(1);
SELECT * FROM range(2) JOIN range(3) USING (ID);
SELECT id FROM range(4) WHERE (id, id + 1) IN ((1L, 2L), (3L, 5L)) OR (id, 0) = (2L, 0);
SELECT struct(*) AS s FROM VALUES (1, 'a') AS t(x, y) UNION ALL SELECT struct(2 AS p, 'b' AS q);
SELECT id, (SELECT count(*) FROM range(9) u WHERE u.id > t.id) AS a, (SELECT count(*) FROM range(9) u WHERE u.id > t.id + 1) AS b FROM range(3) t;
SELECT count(DISTINCT id % 3), count(DISTINCT id % 5), count(DISTINCT id % 7) FILTER (WHERE id < 4), count(*) FROM range(100);
SELECT a.id FROM range(4) a LEFT JOIN range(2) b ON a.id = b.id WHERE b.id + 1 IN (1, 5);
SELECT a.id FROM range(4) a LEFT JOIN range(2) b ON a.id = b.id WHERE 3 IN (b.id, a.id);

WITH c AS (SELECT * FROM range(3) WHERE id = b) SELECT b FROM VALUES (1), (7) AS t(b) WHERE EXISTS (SELECT * FROM c);
SELECT `and`();
SELECT now(1);
