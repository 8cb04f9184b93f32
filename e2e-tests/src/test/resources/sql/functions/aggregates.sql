CREATE TEMPORARY VIEW t AS SELECT * FROM VALUES
  (1, 1, 1.25, 0.5D, 'b', true, DATE '2020-01-02'),
  (1, 2, -7.10, 1.5D, 'a', false, DATE '2020-01-01'),
  (1, 2, 9.99, 4D, NULL, NULL, NULL),
  (2, 2147483647, 0.01, -2D, 'é', true, DATE '1999-12-31'),
  (3, NULL, NULL, NULL, NULL, NULL, NULL)
  v(k, i, d, f, s, b, day);

SELECT
  k, count(*) AS c2, count(i) AS c3, count(i, s) AS c4, count_if(b) AS c5, sum(i) AS c6, sum(d) AS c7, sum(f) AS c8,
  sum(float(f)) AS c9, avg(i) AS c10, avg(d) AS c11, mean(f) AS c12, sum(d * d * d) AS c13,
  avg(CAST(d AS DECIMAL(38,10))) AS c14, sum(string(i)) AS c15
FROM t GROUP BY k;

SELECT
  k, min(i) AS c2, max(d) AS c3, min(f) AS c4, max(s) AS c5, min(b) AS c6, max(day) AS c7, bool_and(b) AS c8,
  every(b) AS c9, bool_or(b) AS c10, some(b) AS c11, min_by(s, d) AS c12, max_by(s, d) AS c13, max_by(d, day) AS c14
FROM t GROUP BY k;

SELECT
  k, round(stddev(f), 10) AS c2, round(stddev_samp(i), 10) AS c3, round(stddev_pop(d), 10) AS c4,
  round(variance(f), 10) AS c5, round(var_samp(d), 10) AS c6, round(var_pop(f + 1e9), 5) AS c7
FROM t GROUP BY k;

SELECT
  count(DISTINCT i) AS c1, sum(DISTINCT i) AS c2, avg(DISTINCT i) AS c3, count(DISTINCT k, i) AS c4,
  sum(d) FILTER (WHERE b) AS c5, avg(d) FILTER (WHERE k > 5) AS c6, count(*) FILTER (WHERE k = 1) AS c7,
  var_pop(DISTINCT k) FILTER (WHERE k < 3) AS c8
FROM t;

SELECT
  count(*) AS c1, count_if(b) AS c2, sum(i) AS c3, sum(d) AS c4, avg(d) AS c5, avg(f) AS c6, max(s) AS c7,
  bool_and(b) AS c8, first(s) AS c9, last(s, true) AS c10, max_by(s, i) AS c11, stddev(f) AS c12, sum(NULL) AS c13,
  max(NULL) AS c14
FROM t WHERE k > 5;

SELECT
  k, first(k) AS c2, last(k) AS c3, any_value(k) AS c4, first(day) AS c5, last_value(d) AS c6
FROM t WHERE k > 1 GROUP BY k;

SELECT
  k, round(sum(d) / (sum(d) / (sum(d) / (sum(d) / count(*)))), 2) AS c2,
  upper(lower(upper(lower(upper(max(s)))))) AS c3
FROM t GROUP BY k;

SELECT first(a, true) AS c1, last(a, true) AS c2, any_value(a, true) AS c3 FROM VALUES (NULL), (7), (NULL) v(a);

SELECT
  sum(a) AS c1, avg(a) AS c2, sum(b) AS c3, avg(b) AS c4, max(b) AS c5
FROM VALUES
  (CAST('1-2' AS INTERVAL YEAR TO MONTH), INTERVAL '1' DAY),
  (CAST('0-1' AS INTERVAL YEAR TO MONTH), INTERVAL '2' DAY) v(a, b);

SELECT
  sum(a) AS c1, max(a) AS c2, min(a) AS c3, stddev(a) AS c4, avg(b) AS c5
FROM VALUES (1D, 9223372036854775807L), (double('nan'), 9223372036854775807L), (double('inf'), NULL) v(a, b);

SELECT sum(a) AS c1 FROM VALUES (9223372036854775807L), (1L) v(a);

SELECT
  sum(a) AS c1
FROM VALUES (60000000000000000000000000000000000000), (60000000000000000000000000000000000000) v(a);

SELECT sum(day) AS c1 FROM t;
