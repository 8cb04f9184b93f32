-- The names of columns that have no alias.
CREATE OR REPLACE TEMPORARY VIEW t AS SELECT * FROM VALUES
  (1, 2.5D, 'ab', DATE '2024-01-31', TIMESTAMP '2024-01-31 10:00:00', named_struct('x', 1, 'y', 'z'), map('k', 1), array(2, 1))
  t(i, f, s, d, ts, st, m, a);

SELECT
  1.10F, 0.00000001, 007Y, DATE '2024-1-2', TIMESTAMP '2024-01-02T03:04:05.60+01:00', TIMESTAMP_NTZ '2024-01-02', X'a1',
  -i, negative(i), +i, i << 1, i >>> 1, shiftleft(i, 1), i > 0.5, i >= 0.5, 1.5 <= i, 1.5 < i, i < 1e30BD, f > 0.5,
  int(f), int('1'), CAST(f AS INT), CAST(CAST(f AS INT) AS STRING), CAST(st.x AS STRING), try_cast(i AS STRING),
  CAST(array(1) AS ARRAY<STRING>), CAST(1 AS INT) + 1.5, 1 + 1.5, round(f, CAST(0 AS INT))
FROM t;

SELECT
  d + 1, 1 + d, d - i, d + INTERVAL 1 DAY, d - INTERVAL 1 DAY, d - INTERVAL 1 MONTH, INTERVAL 1 HOUR + d, d - d, ts + NULL,
  ts - INTERVAL 1 DAY, i * INTERVAL 1 HOUR, date_part('year', d), datepart('year', d), extract(YEAR FROM d), dateadd(d, 1),
  date_diff(d, d), months_between(d, d), from_unixtime(i), unix_timestamp(ts), to_unix_timestamp(ts), timestampadd(day, i, ts),
  datediff(HOUR, d, ts), make_dt_interval(i), make_ym_interval(), convert_timezone('Asia/Tokyo', ts)
FROM t;

SELECT
  ceil(f), ceiling(f), floor(f), floor(f, 1), round(f), bround(f), log(f), ln(f), log10(f), pow(f, 2), power(f, 2), sign(f),
  signum(f), sqrt(f), pi(), mod(i, 2), rint(f), lpad(s, 3), replace(s, 'a'), position('a' IN s), position('a', s), substr(s, 1),
  substr(s FROM 1), trim('a' FROM s), ltrim('a', s), split(s, 'a'), s RLIKE 'a', s REGEXP 'a', s ILIKE 'a' ESCAPE '#',
  s LIKE 'a' ESCAPE '#', regexp_extract(s, '(a)'), regexp_instr(s, 'a'), overlay(s PLACING 'x' FROM 1), s || s, mask(s),
  levenshtein(s, s), char(i), str_to_map(s), equal_null(i, i), zeroifnull(i), printf('%d', i)
FROM t;

SELECT
  t.i, st.x, t.st.x + 1, upper(st.y), m.k, m.k + 1, m['k'], a[0], struct(i, st.x, 1 AS b), (i, 2), struct(i AS b).b,
  named_struct('b', i)['b'], sort_array(a), array_sort(a), transform(a, x -> x + i), aggregate(a, 0, (x, y) -> x + y),
  to_json(st), struct(st.*)
FROM t;

SELECT count(*), count(DISTINCT *), count((i, s)), max(concat(*)) FROM (SELECT i, s FROM t);

SELECT 1E309;
