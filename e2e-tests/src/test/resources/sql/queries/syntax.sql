CREATE TEMPORARY VIEW t AS SELECT * FROM VALUES (1, 'a', 1.5), (2, 'b%', NULL), (NULL, NULL, -0.25) AS t(i, s, d);

SELECT 1, 2147483648, 9223372036854775808, -2147483648, 1Y, 1S, 1L, 1.50, 0.01, 100.0, 1e2, 1.5D, 1.5F, 1.5BD, 1E2BD, true, NULL;
SELECT 'it''s' AS a, "double" AS b, 'a' 'b' AS c, 'tab\there \u00e9 \101 \q \\' AS d, r'\n' AS e, X'1AF' AS f, 'x''; DROP --' AS g;
SELECT DATE '2024-02-29', TIMESTAMP '2024-02-29 01:02:03', TIMESTAMP_NTZ '2024-02-29 01:02:03';
SELECT DATE '2024-01-31' + INTERVAL 1 MONTH AS a, DATE '2024-01-31' - INTERVAL '90' DAY AS b, DATE '2024-01-31' + INTERVAL '1 year 2 months' AS c, DATE '2024-01-31' + INTERVAL 1 DAY 1.5 SECONDS AS d, DATE '2024-01-31' + INTERVAL -2 WEEKS AS e;
SELECT i + 1, -i, i * d, i / 2, i % 2, i DIV 2, s || 'x', CAST(i AS STRING), CAST(i + 1 AS DOUBLE), i::BIGINT, upper(s), t.i FROM t;
SELECT i = 1, i <> 1, i <=> NULL, i < d, NOT i > 1, i > 0 AND d > 0 AND s > 'a', i > 1 OR d > 0, i IS NULL, s IS NOT NULL FROM t;
SELECT i IN (1, 3), i NOT IN (1, NULL), d IN (1, 1.5), s LIKE 'b\%' AS escaped, i BETWEEN 1 AND 1.5 AS a, i NOT BETWEEN 2 AND NULL AS b FROM t;
SELECT (i > 1) IS TRUE AS a, (i > 1) IS NOT FALSE AS b, (i > 1) IS UNKNOWN AS c, i IS DISTINCT FROM 1 AS d, i IS NOT DISTINCT FROM NULL AS e FROM t;
SELECT s LIKE ANY ('a', 'c') AS a, s LIKE ALL ('%', 'b_') AS b, s NOT LIKE ALL ('a', 'c') AS c, s NOT LIKE ANY ('a', '%') AS d, s LIKE 'b!%' ESCAPE '!' AS e, s ILIKE 'A' AS f, s RLIKE '^b' AS g FROM t;
SELECT CASE WHEN i = 1 THEN d WHEN i = 2 THEN 100 END, CASE i WHEN 1 THEN 'one' ELSE s END, if(i > 1, i, NULL) FROM t;
SELECT CASE WHEN i <> 1 THEN 10 / (i - 1) END AS guarded FROM t;
SELECT i FROM t WHERE i <> 1 AND 10 / (i - 1) > 0;
SELECT i FROM (SELECT * FROM t WHERE i <> 1) WHERE 10 / (i - 1) > 0;
SELECT substring(s FROM 1 FOR 1) AS a, position('%' IN s) AS b, trim(LEADING 'b' FROM s) AS c, extract(YEAR FROM DATE '2020-05-06') AS d FROM t;
SELECT i + 1 AS j, j * 2 AS k FROM t;
SELECT I, T.S, `d` AS `odd ``name"` FROM T;
SELECT x.*, * FROM t AS x(a, b, c);
SELECT p.a, P.B, p.*, p['a'] AS again FROM (SELECT struct(i AS a, s AS b) AS p FROM t);
SELECT * FROM VALUES (1, NULL), (2.5, 'x');
VALUES 1, 2;
TABLE t;
SELECT /*+ BROADCAST(t) */ /* a /* nested */ comment */ i FROM IDENTIFIER('t');
SELECT * FROM range(10, 0, -4);
SELECT current_date() = CAST(current_timestamp() AS DATE) AS today;

-- A view sees the replacement of a view that it uses.
CREATE TEMPORARY VIEW base AS SELECT 1 AS x;
CREATE TEMPORARY VIEW derived(y) AS SELECT x + 1 FROM base;
CREATE OR REPLACE TEMPORARY VIEW base AS SELECT 10 AS x;
SELECT * FROM derived;

SELEC 1;
SELECT 1 +;
SELECT nothing FROM t;
SELECT * FROM nothing;
SELECT nothing(1);
SELECT i FROM t WHERE i;
SELECT DATE '2024-01-01' > 1;
SELECT 300Y;
SELECT DATE '2023-02-29';
SELECT * FROM VALUES (1), (1, 2);
SELECT * FROM t AS x(a);
SELECT i + 2147483647 FROM t;
SELECT 1 / (i - 1) FROM t;
SELECT CAST(s AS INT) FROM t;
