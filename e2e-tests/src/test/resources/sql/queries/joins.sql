-- l and r have duplicates and nulls in their keys, and keys that the other lacks. They are made from ranges, so that
-- they are scanned in parallel and go through exchanges.
CREATE TEMPORARY VIEW l AS SELECT CAST(id AS INT) AS id, CAST(nullif(id % 7, 6) - 2 AS INT) AS k, nullif(id % 4, 3) AS v, 'x' || id % 3 AS s FROM range(14);
CREATE TEMPORARY VIEW r AS SELECT id, nullif(id % 6, 5) - 1 AS k, nullif(id % 5, 2) AS w, CAST((id % 6 - 2) / 2 AS DECIMAL(6, 2)) AS d FROM range(10);
CREATE TEMPORARY VIEW nothing AS SELECT id, id AS k FROM range(5) WHERE id > 10;

SELECT l.id, r.id FROM l JOIN r ON l.k = r.k;
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k;
SELECT l.id, r.id FROM l RIGHT JOIN r ON l.k = r.k;
SELECT l.id, r.id FROM l FULL JOIN r ON l.k = r.k;
SELECT id FROM l SEMI JOIN r ON l.k = r.k;
SELECT id FROM l ANTI JOIN r ON l.k = r.k;
SELECT count(*) FROM l CROSS JOIN r;
SELECT l.id, r.id FROM l JOIN r ON l.k <=> r.k;
SELECT l.id, r.id FROM l FULL JOIN r ON l.k <=> r.k AND l.v = r.w;

-- Keys of different types, negative values among them.
SELECT l.id, r.id FROM l FULL JOIN r ON l.k = r.d;
SELECT l.id, r.id FROM l FULL JOIN r ON CAST(l.k AS DOUBLE) * 0 = r.d * 0;
SELECT l.id, r.id FROM l FULL JOIN r ON CAST(l.k AS STRING) = r.k;
SELECT l.id, r.id FROM l FULL JOIN r ON l.k + 1 = r.k * 2;

-- Conditions that are not keys.
SELECT l.id, r.id FROM l JOIN r ON l.k > r.k + 2;
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k > r.k + 2;
SELECT l.id, r.id FROM l RIGHT JOIN r ON l.k > r.k + 2;
SELECT l.id, r.id FROM l FULL JOIN r ON l.k > r.k + 2;
SELECT id FROM l SEMI JOIN r ON l.k > r.k + 2;
SELECT id FROM l ANTI JOIN r ON l.k > r.k + 2;
SELECT l.id, r.id FROM l FULL JOIN r ON l.k = r.k AND l.v < r.w;
SELECT l.id, r.id FROM l FULL JOIN r ON l.k = r.k OR l.id = r.id + 10;
SELECT l.id, r.id FROM l FULL JOIN r ON false;

-- A condition on one side means different things in ON and in WHERE.
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k AND l.v = 1;
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k AND r.w = 1;
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k WHERE r.w = 1;
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k WHERE r.w IS NULL;
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k WHERE coalesce(r.w, 0) = 0;
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k WHERE NOT (r.w <=> 1);
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k WHERE NOT (r.w = 1 AND l.v = 1);
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k WHERE NOT (r.w IS NOT NULL);
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k WHERE r.w = 1 OR l.v = 1;
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k WHERE CASE WHEN r.w > 1 THEN false ELSE true END;
SELECT l.id, r.id FROM l FULL JOIN r ON l.k = r.k WHERE r.w > 0;
SELECT l.id, r.id FROM l FULL JOIN r ON l.k = r.k WHERE l.v > 0;
SELECT l.id, r.id FROM l FULL JOIN r ON l.k = r.k AND l.v > 0 AND r.w > 0;
SELECT l.id, r.id FROM l FULL JOIN r ON l.k = r.k WHERE 1 = 0;
SELECT id FROM l ANTI JOIN r ON l.k = r.k AND l.v = 1;
SELECT id FROM l ANTI JOIN r ON l.k = r.k AND r.w = 1;
SELECT l.id, r.id FROM l, r WHERE (l.k = r.k AND l.v = 1 AND r.w = 1) OR (l.k = r.k AND l.v = 2);
SELECT l.id, r.id FROM l LEFT JOIN r ON (l.v = 1 AND r.w = 1) OR (l.v = 2 AND r.w = 3);
SELECT * FROM l LEFT JOIN (SELECT k, 5 AS five FROM r) x ON l.k = x.k WHERE five IS NULL;

SELECT * FROM l JOIN r USING (k);
SELECT * FROM l LEFT JOIN r USING (k, id);
SELECT * FROM l RIGHT JOIN r USING (k);
SELECT k, l.k, r.k FROM l FULL JOIN r USING (k);
SELECT * FROM l NATURAL JOIN r;
SELECT * FROM l SEMI JOIN r USING (k);
SELECT r.* FROM l JOIN r USING (k);
SELECT * FROM l JOIN r USING (k) JOIN l AS m USING (k, v);

SELECT l.id, n.id FROM l LEFT JOIN nothing n ON l.k = n.k;
SELECT l.id, n.id FROM nothing n FULL JOIN l ON l.k = n.k;
SELECT id FROM l ANTI JOIN nothing n ON l.k = n.k;
SELECT x, r.id FROM VALUES (1), (9), (NULL) AS t(x) LEFT JOIN r ON x = r.k;
SELECT n, r.id FROM (SELECT count(*) AS n FROM nothing) LEFT JOIN r ON n = r.k;
SELECT a.id, b.id, r.id FROM l a, l b, r WHERE a.k = b.k AND b.k = r.k AND a.id < b.id AND r.w > a.v;
SELECT a.id, b.id, r.id FROM l a, l b, r WHERE a.k = r.k AND a.v = r.k AND b.v <=> r.k AND b.id < 4;
SELECT a.id, b.id, r.id FROM l a, l b, r WHERE a.v <=> r.w AND b.v <=> r.w AND a.id < 4 AND b.id < 4;
SELECT a.id, b.id, r.id FROM l a FULL JOIN r ON a.k = r.k FULL JOIN l b ON b.k = r.k AND b.id < 3;
SELECT r.k, count(*) FROM l LEFT JOIN r ON l.k = r.k AND r.w > 0 GROUP BY r.k;
SELECT l.k, count(*) FROM l FULL JOIN r ON l.k = r.k AND r.w > 0 GROUP BY l.k;
SELECT count(*) FROM l a, l b, l c, l d, l e, l f, l g, l h, l i, l j, l m, r WHERE a.id = b.id AND b.id = c.id AND c.id = d.id AND d.id = e.id AND e.id = f.id AND f.id = g.id AND g.id = h.id AND h.id = i.id AND i.id = j.id AND j.k = m.k AND m.k = r.k;

-- Too large to broadcast.
CREATE TEMPORARY VIEW big AS SELECT id, nullif(id % 2500000, 7) - 1000 AS k, id * 3 AS v FROM range(3000000);
SELECT count(*), sum(a.v + b.v) FROM big a JOIN big b ON a.k = b.id;
SELECT count(*), count(b.id), sum(a.v), sum(b.v) FROM big a LEFT JOIN big b ON a.k = b.id AND b.v > a.id + 10;
SELECT count(*), count(a.id), count(b.id), sum(a.v), sum(b.v) FROM big a FULL JOIN big b ON a.k = b.id;
SELECT count(*), sum(v) FROM big a ANTI JOIN big b ON a.id = b.k AND a.v <> b.v;
SELECT count(*), sum(n) FROM (SELECT b.id, count(*) AS n, max(a.v + b.v) AS m FROM big a JOIN big b ON a.k = b.id GROUP BY b.id) WHERE m > 0;
SELECT l.id, n FROM l LEFT JOIN (SELECT k, count(*) AS n FROM big GROUP BY k) g ON l.k = g.k;
SELECT id FROM l ANTI JOIN big ON l.id * 1000000 = big.id;

SELECT k FROM l JOIN r ON l.k = r.k;
SELECT * FROM l JOIN r USING (s);
SELECT w FROM l SEMI JOIN r ON l.k = r.k;

-- A left join among others, and conditions that its padded rows pass.
SELECT l.id, r.id, o.id FROM l LEFT JOIN r ON l.k = r.k JOIN r o ON l.v = o.w AND o.id < 3;
SELECT l.id, r.id, o.id FROM l LEFT JOIN r ON l.k = r.k JOIN r o ON coalesce(r.w, 0) = o.w AND l.v = o.w WHERE r.w IS NULL OR o.id > 4;
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k WHERE r.k IS NULL;
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k <=> r.k WHERE r.k IS NULL;
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k WHERE r.w IS NULL;

-- A constant for one key holds for its partner only where the join may drop that side's rows.
SELECT l.id, r.id FROM l LEFT JOIN r ON l.v = r.w WHERE l.v = 1L;
SELECT l.id, r.id FROM l LEFT JOIN r ON l.v = r.w AND r.w = 1L;
SELECT l.id, r.id FROM l FULL JOIN r ON l.v = r.w AND l.v = 1L WHERE r.id > 2;
SELECT id FROM l ANTI JOIN r ON l.v = r.w AND r.w = 1L;
SELECT * FROM (SELECT id, 'l' AS side, 1.0 AS n FROM l UNION ALL SELECT id, 'r', 1 FROM r UNION ALL SELECT id, NULL, 2 FROM r) WHERE side = 'r' AND n = 1;
