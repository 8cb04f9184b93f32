-- Integers keep their type, and division is of doubles.
SELECT
  a + b AS c1, a - b AS c2, a * b AS c3, a / b AS c4, a % b AS c5, a div b AS c6, pmod(a, b) AS c7, -a AS c8,
  +a AS c9, abs(a) AS c10, mod(a, b) AS c11
FROM VALUES (7, 2), (-7, 2), (7, -2), (-7, -2), (0, 5), (NULL, 0), (3, NULL) t(a, b);

SELECT
  a + a AS c1, a + b AS c2, b * c AS c3, c - d AS c4, d + e AS c5, b + e AS c6, e * e AS c7, e / e AS c8, e + f AS c9,
  f % e AS c10, e % e AS c11, a % a AS c12, pmod(f, e) AS c13, a + 1.5 AS c14, d * 1.5 AS c15, e + 1.5 AS c16,
  a + '2' AS c17, f * '2.5' AS c18, c / '4' AS c19, a + NULL AS c20
FROM VALUES (3Y, 300S, 70000, 5000000000L, 1.1F, -2.7D) t(a, b, c, d, e, f);

SELECT
  NULL + NULL AS c1, NULL / NULL AS c2, -NULL AS c3, abs(NULL) AS c4, -'1.5' AS c5, abs('-2') AS c6, NULL * 1.5 AS c7,
  1.5 / NULL AS c8, NULL div 2 AS c9;

SELECT
  a % b AS c1, pmod(a, b) AS c2, try_add(a, b) AS c3, try_subtract(a, 1) AS c4, try_multiply(a, b) AS c5,
  try_divide(a, b + 1) AS c6, try_mod(a, b + 1) AS c7, a div b AS c8
FROM VALUES (-2147483648, -1), (2147483647, 1), (2147483647, 2) t(a, b);

SELECT
  a + b AS c1, a * b AS c2, a / b AS c3, a % b AS c4, pmod(a, b) AS c5, -a AS c6, abs(a) AS c7
FROM VALUES
  (1e308, 1e308), (double('nan'), 1D), (double('inf'), 2D), (-5.5D, double('inf')), (-0.0D, -1D), (-5.5D, 2D),
  (5.5D, -1D) t(a, b);

SELECT a + 1 AS c1 FROM VALUES (2147483647) t(a);

SELECT a * a AS c1 FROM VALUES (100Y) t(a);

SELECT -a AS c1 FROM VALUES (-9223372036854775808L) t(a);

SELECT abs(a) AS c1 FROM VALUES (-2147483648) t(a);

SELECT a div -1 AS c1 FROM VALUES (-9223372036854775808L) t(a);

SELECT 1 / a AS c1 FROM VALUES (0) t(a);

SELECT 1.5D % a AS c1 FROM VALUES (0D) t(a);

SELECT 1.5 / a AS c1 FROM VALUES (0.0) t(a);

SELECT pmod(1, a) AS c1 FROM VALUES (0) t(a);

SELECT true + 1 AS c1;

SELECT '1' + '2' AS c1;

SELECT 1.5D div 2 AS c1;

-- Decimals take Spark's precision and scale.
SELECT
  a + b AS c1, a - b AS c2, a * b AS c3, a / b AS c4, a % b AS c5, a div b AS c6, pmod(a, b) AS c7,
  a * (1 - b) * (1 + b) AS c8, a + 1 AS c9, a * 100 AS c10, a / 7 AS c11, 1 / b AS c12, a * 2L AS c13, a * 2Y AS c14,
  a * c AS c15, a / c AS c16, c / b AS c17, -a AS c18, abs(a) AS c19
FROM VALUES
  (9999999999999.99, -9999.999, 3), (-0.05, 0.007, -7), (2.00, 3.000, 2147483647), (NULL, 0.001, NULL) t(a, b, c);

SELECT
  a + b AS c1, a - b AS c2, b * b AS c3, a * b AS c4, a / b AS c5, b / a AS c6, a % b AS c7, b % a AS c8,
  a div 1000000000000000 AS c9
FROM VALUES
  (CAST(12345678901234567890123456789 AS DECIMAL(38,0)), CAST(1.23456789012345678901234567895 AS DECIMAL(38,30))),
  (-3, 0.0000005) t(a, b);

SELECT a * a AS c1, a + a AS c2, a / 3 AS c3, a * 10 AS c4 FROM VALUES (999999999999999999BD), (-1BD) t(a);

SELECT
  try_add(a, a) AS c1, try_multiply(a, 2) AS c2, try_divide(a, 0.1) AS c3, try_divide(a, 0) AS c4,
  try_subtract(a, 1) AS c5
FROM VALUES (99999999999999999999999999999999999999), (1) t(a);

SELECT a + 1 AS c1 FROM VALUES (99999999999999999999999999999999999999) t(a);

SELECT a * a AS c1 FROM VALUES (99999999999999999999) t(a);

SELECT a / 0.1 AS c1 FROM VALUES (99999999999999999999999999999999999999) t(a);

SELECT
  coalesce(a * CAST(NULL AS DECIMAL(5,3)), a) AS c1,
  coalesce(round(a + nullif(1.5, 1.5), 1), CAST(a AS DECIMAL(38,30))) AS c2,
  abs(a * try_cast('x' AS DECIMAL(10,2))) / 3 AS c3
FROM VALUES (1.25) t(a);

-- Bits.
SELECT
  a & b AS c1, a | b AS c2, a ^ b AS c3, ~a AS c4, shiftleft(a, b) AS c5, shiftright(a, b) AS c6,
  shiftrightunsigned(a, b) AS c7, shiftleft(CAST(a AS BIGINT), b) AS c8, shiftright(CAST(a AS BIGINT), b) AS c9,
  a & 3L AS c10, ~1Y AS c11, shiftleft(1Y, b) AS c12
FROM VALUES (5, 3), (-5, 31), (1, 33), (-8, -1), (NULL, 1) t(a, b);
