SELECT
  round(a) AS c1, round(a, 1) AS c2, round(a, 5) AS c3, round(a, -1) AS c4, round(a, -5) AS c5, bround(a) AS c6,
  bround(a, 1) AS c7, bround(a, -1) AS c8, floor(a) AS c9, ceil(a) AS c10, sign(a) AS c11
FROM VALUES (2.500), (-2.500), (0.250), (999.995), (-0.001), (25.000), (NULL) t(a);

SELECT
  round(a) AS c1, round(a, 2) AS c2, round(a, -1) AS c3, bround(a) AS c4, bround(a, 2) AS c5, floor(a) AS c6,
  ceiling(a) AS c7, signum(a) AS c8, round(float(a), 2) AS c9, isnan(a) AS c10
FROM VALUES (2.5D), (-0.4D), (1.005D), (2.675D), (1e18), (double('nan')), (-0.0D), (NULL) t(a);

SELECT round(a, 2) AS c1, bround(float(a)) AS c2, sign(a) AS c3 FROM VALUES (1e300), (double('-inf')) t(a);

SELECT floor(a) AS c1 FROM VALUES (1e300) t(a);

SELECT
  round(a) AS c1, round(a, -1) AS c2, bround(a, -1) AS c3, round(a, 2) AS c4, round(a, -12) AS c5, floor(a) AS c6,
  ceil(bigint(a)) AS c7, round('1.55', 1) AS c8, floor(12BD) AS c9
FROM VALUES (25), (-35), (4), (NULL) t(a);

SELECT round(a, -1) AS c1 FROM VALUES (127Y) t(a);

SELECT
  sqrt(a) AS c1, exp(a) AS c2, ln(a) AS c3, log(a) AS c4, log10(a) AS c5, log2(a) AS c6, log(3, a) AS c7,
  log(a, 8) AS c8, pow(a, 0.5) AS c9, power(2, a) AS c10, pow(1, a) AS c11, cbrt(a) AS c12
FROM VALUES (1D), (2D), (0D), (-8D), (1000D), (double('nan')), (double('inf')), (NULL) t(a);

SELECT
  round(sin(a), 12) AS c1, round(cos(a), 12) AS c2, round(tan(a), 12) AS c3, asin(a) AS c4, acos(a) AS c5,
  atan(a) AS c6, atan2(a, -1) AS c7, degrees(a) AS c8, radians(a) AS c9, pi() AS c10, e() AS c11
FROM VALUES (0.5D), (-0.0D), (2D), (double('inf')), (NULL) t(a);

SELECT rand() BETWEEN 0 AND 1 AS c1, sqrt(random()) < 1 AS c2;

SELECT
  greatest(a, b, c) AS c1, least(a, b) AS c2, coalesce(a, b, c) AS c3, nvl(a, c) AS c4, ifnull(b, a) AS c5,
  nullif(a, b) AS c6, nullif(b, 2) AS c7, nvl2(a, b, c) AS c8, coalesce(a, '7') AS c9, coalesce(NULL, NULL) AS c10
FROM VALUES (1, 1.00, 0.5D), (NULL, 2.00, double('nan')), (3, NULL, NULL), (NULL, NULL, NULL) t(a, b, c);

SELECT
  greatest('a', 'B', NULL) AS c1, least(DATE '2020-01-02', TIMESTAMP '2020-01-01 10:00:00') AS c2,
  coalesce(1, 1 / a) AS c3, coalesce(1.5F, 1) AS c4, nullif('1', 1) AS c5
FROM VALUES (0) t(a);

SELECT greatest(1, '2') AS c1;

SELECT coalesce(1, DATE '2020-01-01') AS c1;

SELECT sqrt(1, 2) AS c1;

SELECT
  sinh(a) AS c1, cosh(a) AS c2, tanh(a) AS c3, cot(a) AS c4, sec(a) AS c5, csc(a) AS c6, expm1(a) AS c7, log1p(a) AS c8,
  hypot(a, 3) AS c9, rint(a) AS c10, factorial(n) AS c11, bit_get(n, 1) AS c12, getbit(bigint(n), 63) AS c13,
  ceil(n * 1.255, 2) AS c14, floor(n * 1.255, 1) AS c15, ceiling(n, -1) AS c16, floor(n / 3, 2) AS c17,
  width_bucket(a, 0, 5, 4) AS c18, width_bucket(a, 5, 0, n) AS c19, bit_count(n) AS c20, bit_count(tinyint(n)) AS c21
FROM VALUES (2.5D, 20), (-1D, -3), (0D, 0), (5D, 21), (double('nan'), 2), (NULL, NULL) t(a, n);

SELECT x, asinh(x) AS c1, asinh(-1 / x) AS c2, acosh(x) AS c3, acosh(1 + 1 / x) AS c4, atanh(1 / x) AS c5
FROM (SELECT pow(1.02, id * id) AS x FROM range(40));
