-- Answers that a rewrite, ours or the kernel's, could change.

CREATE TEMPORARY VIEW n AS SELECT id AS k, id * id * id * id * 1000000 AS big, CAST(id AS STRING) AS text FROM range(-12, 13);

-- A try_ form that is compared with a constant keeps its nulls.
SELECT k, try_cast(big AS INT) > 0 AS a, try_cast(big AS INT) IN (0, 1000000) AS b, try_multiply(big, big) >= 0 AS c, try_add(big, 9223372036854000000L) > 5 AS d FROM n;
SELECT count(*) AS n FROM n WHERE try_cast(big AS INT) > 0;
SELECT count(*) AS n FROM (SELECT 9223372036854775807L - k * k AS v FROM n) HAVING try_sum(v) > 0;

-- A join's condition that can fail still applies when it waits for a semi or anti join.
SELECT a.k, b.k FROM n a JOIN n b ON a.k = CAST(b.text AS INT) + 1 WHERE EXISTS (SELECT 1 FROM n c WHERE c.k = a.k AND c.big >= b.big);
SELECT a.k, b.k FROM n a JOIN n b ON a.k = CAST(b.text AS INT) + 1 WHERE NOT EXISTS (SELECT 1 FROM n c WHERE c.k = a.k + 5 AND c.big > b.big);
SELECT a.id, b.id FROM range(1) a JOIN range(2) b ON a.id < 1 div (b.id + 1) WHERE b.id IN (SELECT id FROM range(100000));

-- The two zeros are one value, shown as the positive one.
CREATE TEMPORARY VIEW z AS SELECT * FROM VALUES (double('-0.0')), (1D) AS t(d);
SELECT d FROM z EXCEPT SELECT 1D;
SELECT d FROM z INTERSECT SELECT 0D;
SELECT d FROM z EXCEPT ALL SELECT 1D;
SELECT d FROM z INTERSECT ALL SELECT d FROM z;
SELECT min_by(d, d) AS a, max_by(float(d), -d) AS b, min_by(-d, d, 2) AS c, max_by(nullif(d, 1), d) AS e, max_by(d * double('NaN'), d) AS f FROM z;
